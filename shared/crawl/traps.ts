const MAX_PATH_SEGMENTS = 24;
/** Pages in a row of one shape that add nothing, before the shape is given up. */
const BARREN_LIMIT = 5;

/** `/a/b/a/b/a/b`: what a wrong relative link makes of a server that answers every path. */
export function loopsOnItself(url: string): boolean {
  const segments = url.split("?", 1)[0]!.split("/").slice(3);
  if (segments.length > MAX_PATH_SEGMENTS) return true;
  if (segments.length < 4) return false;
  const path = `/${segments.join("/")}/`;
  return /((?:\/[^/]*[^/\d][^/]*){1,4})\1\1\//.test(path);
}

/** A URL without its numbers and query values: what all the pages of a calendar or a session have in common. */
function shapeOf(url: string): string {
  const pathStart = url.indexOf("/", 8);
  return (
    url.slice(0, pathStart) +
    url
      .slice(pathStart)
      .replace(/=[^&]*/g, "=")
      .replace(/\d+/g, "0")
  );
}

/** Notices shapes of URL whose pages keep saying nothing new. */
export class TrapDetector {
  readonly #barren = new Map<string, number>();

  observe(url: string, saidSomethingNew: boolean): void {
    if (!saidSomethingNew) this.#barren.set(shapeOf(url), (this.#barren.get(shapeOf(url)) ?? 0) + 1);
    else if (this.#barren.size > 0) this.#barren.delete(shapeOf(url));
  }

  isTrap(url: string): boolean {
    return loopsOnItself(url) || (this.#barren.size > 0 && (this.#barren.get(shapeOf(url)) ?? 0) >= BARREN_LIMIT);
  }
}
