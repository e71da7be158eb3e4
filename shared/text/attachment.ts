/** What no file system, header or shell minds: letters and digits of any script, dots and dashes. */
const asFileName = (name: string): string => name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-").replace(/^[.-]+/, "");

/** The Content-Disposition of a file to save. Its starred name may be in any script, and the other is for old clients. */
export function attachment(name: string): string {
  const file = asFileName(name);
  const plain = file.replace(/[^\w.-]+/g, "_");
  return `attachment; filename="${plain}"${plain === file ? "" : `; filename*=UTF-8''${encodeURIComponent(file)}`}`;
}

/** The name that a reply gives its file. It never leads to another folder. */
export function fileNameOf({ headers }: Response): string | undefined {
  const disposition = headers.get("content-disposition") ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
  return name && asFileName(name);
}
