/** The name by which robots directives address Vortal. */
export const ROBOT_NAME = "vortal";

/** Directives that take a value. Any other word before a colon names the crawler that the rest is for. */
const VALUED = /^(max-[\w-]+|unavailable_after)$/;

/** What a robots meta element or an X-Robots-Tag header forbids Vortal. Give a repeated header's values one by one. */
export function robotsDirectives(values: string | readonly string[]): { noindex: boolean; nofollow: boolean } {
  const given = new Set<string>();
  for (const value of [values].flat()) {
    let isForUs = true;
    for (const part of value.toLowerCase().split(/[,;]/)) {
      const name = /^\s*([a-z*][\w.-]*)\s*:/.exec(part)?.[1];
      if (name && !VALUED.test(name)) isForUs = [ROBOT_NAME, "robots", "*"].includes(name);
      if (isForUs) for (const word of part.replace(/max-[\w-]+\s*:\s*\S*/g, "").split(/[\s:]+/)) given.add(word);
    }
  }
  return { noindex: given.has("noindex") || given.has("none"), nofollow: given.has("nofollow") || given.has("none") };
}
