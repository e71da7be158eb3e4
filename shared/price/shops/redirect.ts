/** Whether two addresses name one page: on another scheme or host, in a language's folder, or with tracking added. */
export function namesSamePage(from: string, to: string): boolean {
  const [a, b] = [new URL(from), new URL(to)];
  const [before = [], after = []] = [a, b].map(({ pathname }) =>
    pathname
      .toLowerCase()
      .replace(/\.html?$/, "")
      .split("/")
      .filter(Boolean),
  );
  const keepsPath = before.every((part, at) => part === after[after.length - before.length + at]);
  const keepsQuery = [...a.searchParams].every(([name, value]) => b.searchParams.get(name) === value);
  return keepsPath && keepsQuery && (before.length > 0 || after.length === 0);
}
