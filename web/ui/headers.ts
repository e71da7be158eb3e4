/** Headers as a form holds them: one to a line. */
export const headerLines = (headers: Record<string, string> = {}): string =>
  Object.entries(headers)
    .map((header) => header.join(": "))
    .join("\n");

export function headersIn(text: string): Record<string, string> | undefined {
  const lines = text.split("\n").filter((line) => line.trim());
  const headers = lines.map((line) => [line.split(":", 1)[0]!.trim(), line.replace(/^[^:]*:?/, "")]);
  return headers.length > 0 ? Object.fromEntries(headers) : undefined;
}
