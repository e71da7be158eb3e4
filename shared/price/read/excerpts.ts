import { likeness } from "./names.ts";
import type { Parts } from "./parts.ts";
import type { Pieces } from "./pieces.ts";

const LONGEST_HEADING = 2000;
const HEADINGS_TRIED = 12;

/** Where in the markup the heading is that repeats the page's title. */
function findHeading({ body, headings }: Parts, titles: string[]): number | undefined {
  return headings
    .flatMap((level) => level.slice(0, HEADINGS_TRIED))
    .find((at) => {
      const [inner = ""] = body.slice(at, at + LONGEST_HEADING).split(/<\/h/i, 1);
      return likeness(inner.replace(/<[^<>]*>|&#?\w+;/g, " "), titles) >= 0.5;
    });
}

const READ_WHOLE = 48_000;
/** The markup around the heading that nearly always holds the price. */
const FAR = { before: 40_000, after: 160_000 };
/** What usually does. It is counted in runs of text, since a gallery or a form can take much markup and show little. */
const NEAR = { before: 6000, runsAfter: 120 };
/** The choices of a list show one at a time, so they do not count. */
const TEXT_RUN = />\s*[^<\s](?![^<]{0,40}<\/?option)/g;

/** The ends are trimmed before the join, since the parser reads a whole string faster than a slice of one. */
function wholeTags(body: Pieces, start: number, end: number): string {
  const pieces = body.between(start, end);
  pieces[0] = pieces[0]!.replace(/^[^<]+/, "");
  const last = pieces.pop()!;
  return [...pieces, end < body.length ? last.slice(0, Math.max(last.lastIndexOf("<"), 0)) : last].join("");
}

/** The markup to read, first only what is near the product's heading and then more. */
export function* excerpts(parts: Parts, titles: string[]): Generator<string> {
  const { body } = parts;
  const heading = body.length < READ_WHOLE ? undefined : findHeading(parts, titles);
  if (heading === undefined) return yield body.slice(0, body.length);
  const end = body.afterMatches(TEXT_RUN, NEAR.runsAfter + 1, heading);
  if (end - heading < FAR.after) yield wholeTags(body, heading - NEAR.before, end);
  const isShort = body.length < 2 * FAR.after;
  yield isShort ? body.slice(0, body.length) : wholeTags(body, heading - FAR.before, heading + FAR.after);
}
