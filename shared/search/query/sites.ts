import { domainToASCII } from "node:url";

/** What `site:` names. */
export interface Site {
  host: string;
  /** Empty for the whole site. A final "*" stands for any ending. */
  path: string;
}

export function siteIn(value: string): Site | undefined {
  const [, host, rest] = /^(?:https?:\/\/)?(?:\*?\.|www\.)?(.*?)(?::\d+)?([/?#].*)?$/s.exec(value)!;
  if (!host) return undefined;
  const { pathname, search } = new URL(`http://host${rest ?? ""}`);
  return { host: domainToASCII(host) || host, path: (pathname + search).replace(/\/\*?$/, "").toLowerCase() };
}

/** "/docs" holds "/docs/intro" and "/docs.html", but not "/docs-old". */
export function isUnder(path: string, { path: named }: Site): boolean {
  if (named.endsWith("*")) return path.startsWith(named.slice(0, -1));
  return path.startsWith(named) && /^([/?&#]|\.[a-z]+$|$)/.test(path.slice(named.length));
}
