export const MAX_URL_LENGTH = 2048;

/** Parameters that name a visit or a campaign, never a page. */
const NOISE_PARAMETER =
  /^(utm_\w+|gclid|dclid|fbclid|msclkid|yclid|mc_[ce]id|_ga|_gl|igshid|(php|j|asp)sess(ion)?id\w*|cfid|cftoken)=/i;

function normaliseEscapes(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(/%([0-9a-f]{2})/gi, (sequence, hex: string) => {
    const char = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(char) ? char : sequence.toUpperCase();
  });
}

export const nameOf = (parameter: string): string => parameter.split("=", 1)[0]!;

function normaliseQuery(search: string): string {
  const kept = search
    .slice(1)
    .split("&")
    .filter((parameter) => parameter && !NOISE_PARAMETER.test(parameter))
    .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : Number(nameOf(a) > nameOf(b))));
  return kept.length > 0 ? `?${kept.join("&")}` : "";
}

/** A fragment such as `#/docs` or `#!docs`, by which an app's router names a page. */
export const isRoute = (fragment: string): boolean => /^#(!\/?|\/)[^/?#]/.test(fragment);

/** The one spelling of a web address by which a crawl knows it; undefined for what is not a web address. */
export function normaliseUrl(reference: string, base?: string): string | undefined {
  const url = URL.parse(reference, base);
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined;
  const path = url.pathname.includes(";") ? url.pathname.replace(/;jsessionid=[^/]*/i, "") : url.pathname;
  const route = isRoute(url.hash) ? `#${url.hash.split("#")[1]}` : "";
  const normal = url.origin + normaliseEscapes(url.search ? path + normaliseQuery(url.search) : path) + route;
  return normal.length <= MAX_URL_LENGTH ? normal : undefined;
}

/** Whatever its site calls it, a session is named by a long token. */
const SESSION_PARAMETER = /^(\w*sess\w*|sid|s)=(?=[a-z_-]*\d)[\w-]{16,}$/i;

/** A link as it may be passed on: absolute, without a login, a session or a campaign. Undefined if not a web address. */
export function withoutTracking(reference: string, base?: string): string | undefined {
  const url = URL.parse(reference, base || undefined);
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined;
  const isKept = (it: string): boolean => it !== "" && !NOISE_PARAMETER.test(it) && !SESSION_PARAMETER.test(it);
  const [query, fragment] = [url.search, url.hash].map((part) => part.slice(1).split("&").filter(isKept).join("&"));
  const link =
    url.origin + url.pathname.replace(/;jsessionid=[^/]*/i, "") + (query && `?${query}`) + (fragment && `#${fragment}`);
  return link.length <= MAX_URL_LENGTH ? link : undefined;
}

export const originOf = (normalUrl: string): string => normalUrl.slice(0, normalUrl.indexOf("/", 8));

/** The host name, without the port, of a URL that `normaliseUrl` gave. */
export function hostOf(normalUrl: string): string {
  const start = normalUrl.indexOf("//") + 2;
  const authority = normalUrl.slice(start, normalUrl.indexOf("/", start));
  const colon = authority.lastIndexOf(":");
  return colon > authority.lastIndexOf("]") ? authority.slice(0, colon) : authority;
}

/** A site is a host, with or without its "www". */
export function siteOf(normalUrl: string): string {
  const host = hostOf(normalUrl);
  return host.startsWith("www.") ? host.slice(4) : host;
}
