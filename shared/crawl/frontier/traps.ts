import { hashText, mixBits } from "../../text/hash.ts";
import { type Word, wordsOf } from "../../text/words.ts";

const MAX_PATH_SEGMENTS = 24;
/** After this many pages of one shape in a row say nothing new, such pages no longer lead to that shape. */
const BARREN_STREAK = 3;
/** Links from good pages are given up much later, since a run of empty pages may be followed by full ones. */
const HOPELESS_STREAK = 50;

const DATED = /calendar|[?&/](date|day|week|month|year)[=/]|(^|\D)(19|20)\d\d[-/_.](0?[1-9]|1[0-2])(\D|$)/i;
const SESSION_ID = /=[\w.-]{8,}/;
const CALENDAR_WORD =
  /^(\d{1,2}(st|nd|rd|th)?|\d{4}|(jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|may|(mon|tue|wed|thu|fri|sat|sun)(|day|sday|nesday|rsday|urday))$/;

const afterHost = (url: string): string => url.slice(url.indexOf("/", 8));

/** `/a/b/a/b/a/b`: what a wrong relative link makes of a server that answers every path. */
export function loopsOnItself(url: string): boolean {
  const segments = afterHost(url).split("?", 1)[0]!.split("/").slice(1);
  if (segments.length > MAX_PATH_SEGMENTS) return true;
  const repeats = (start: number, period: number): boolean =>
    start + 3 * period <= segments.length &&
    segments.slice(start, start + 2 * period).every((segment, i) => segment === segments[start + period + i]);
  return segments.some((segment, start) => /\D/.test(segment) && [1, 2, 3, 4].some((period) => repeats(start, period)));
}

/** A URL without its numbers and query values: what all the pages of a calendar or a session have in common. */
function shapeOf(url: string): string {
  const rest = afterHost(url);
  return url.slice(0, -rest.length) + rest.replace(/=[^&]*/g, "=").replace(/\d+/g, "0");
}

const isSuspect = (url: string): boolean => DATED.test(afterHost(url)) || SESSION_ID.test(url);

/** A hash of what a page says beyond the date or the id in its URL. */
export function skeletonOf(url: string, words: Word[], digest: string): number {
  if (!isSuspect(url)) return hashText(digest);
  const dated = DATED.test(afterHost(url));
  const echoed = new Set(wordsOf(afterHost(url)).flatMap(({ folded }) => (/\d/.test(folded) ? folded : [])));
  const said = words.filter(({ folded }) => !echoed.has(folded) && !(dated && CALENDAR_WORD.test(folded)));
  return said.reduce((hash, word) => mixBits(Math.imul(hash, 31) + word.hash), 0);
}

/** Notices shapes of URL whose pages keep saying nothing new. */
export class TrapDetector {
  readonly #skeletons = new Set<number>();
  readonly #streaks = new Map<string, number>();

  observe(url: string, skeleton: number): void {
    if (this.#skeletons.has(skeleton)) this.#streaks.set(shapeOf(url), this.#streakOf(url) + 1);
    else if (this.#streaks.size > 0) this.#streaks.delete(shapeOf(url));
    this.#skeletons.add(skeleton);
  }

  isTrap(url: string): boolean {
    const streak = this.#streakOf(url);
    return loopsOnItself(url) || streak >= HOPELESS_STREAK || (streak >= BARREN_STREAK && isSuspect(url));
  }

  /** Whether a link would only carry a barren run on. */
  perpetuates(from: string, to: string): boolean {
    return this.#streakOf(from) > 0 && this.#streakOf(to) >= BARREN_STREAK;
  }

  #streakOf(url: string): number {
    return this.#streaks.size === 0 ? 0 : (this.#streaks.get(shapeOf(url)) ?? 0);
  }
}
