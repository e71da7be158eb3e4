import { isRoute, MAX_URL_LENGTH, normaliseUrl } from "../text/url.ts";

/** A way to a folder, then a path with nothing in it that a URL parser or `normaliseUrl` would change. */
const PLAIN_REFERENCE = /^((?:\.\.\/)*|\/|https?:\/\/[\w.:-]+\/)((?:[\w~-][\w.~-]*\/)*[\w~-][\w.~,()-]*)$/;

/**
 * Gives what `normaliseUrl` does for the links of one page. Most differ only in their last, plain part, so only
 * what comes before it is parsed, and only once. A fragment counts as a route only `withRoutes`, where a router has run.
 */
export function resolverFor(base: string, withRoutes = false): (reference: string | undefined) => string | undefined {
  const parsed = new Map<string, string | undefined>();
  const parse = (reference: string): string | undefined => {
    const known = parsed.get(reference);
    if (known !== undefined || parsed.has(reference)) return known;
    const url = normaliseUrl(reference, base || undefined);
    parsed.set(reference, url);
    return url;
  };
  return (reference) => {
    if (reference === undefined) return undefined;
    const fragment = reference.indexOf("#");
    if (withRoutes && fragment >= 0 && isRoute(reference.slice(fragment))) return parse(reference);
    const target = fragment < 0 ? reference : reference.slice(0, fragment);
    const plain = target.length < MAX_URL_LENGTH / 2 && PLAIN_REFERENCE.exec(target);
    const folder = plain && parse(plain[1] || "./");
    return folder && folder.length < MAX_URL_LENGTH / 2 ? folder + plain[2] : parse(target);
  };
}
