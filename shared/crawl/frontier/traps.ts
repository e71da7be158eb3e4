import { hashText, mixBits } from "../../text/hash.ts";
import { type Word, wordsOf } from "../../text/words.ts";
import { latest } from "../lane/working-set.ts";

const MAX_PATH_SEGMENTS = 24;
/** After this many pages of one shape in a row say nothing new, such pages no longer lead to that shape. */
const BARREN_STREAK = 3;
/** Links from good pages are given up much later, since a run of empty pages may be followed by full ones. */
const HOPELESS_STREAK = 50;
/** What a repeated page adds to a streak if it gives figures, since a rate may well stand still for two weeks. */
const FIGURES_WEIGHT = 0.2;
/** The days of a week or the weeks of a month make at least this many numbers in a row. */
const CALENDAR_RUN = 4;

const DATED = /calendar|[?&/](date|day|week|month|year)[=/]|(^|\D)(19|20)\d\d[-/_.](0?[1-9]|1[0-2])(\D|$)/i;
const TOKENS = /=[\w.-]{8,}/g;
const DAY = "\\d\\d?(st|nd|rd|th)?";
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
const WEEKDAY = "(mon|tue|wed|thu|fri|sat|sun)(day|sday|nesday|rsday|urday)?";
const DATE = new RegExp(`\\b(${DAY} ${MONTH}|${MONTH}( ${DAY})?|${WEEKDAY}|week \\d\\d?)\\b`, "g");

/** What a page says beyond the date or the id in its URL. */
export interface Skeleton {
  /** A hash of that. */
  skeleton: number;
  /** It is a dated page, and some of that is numbers. */
  hasFigures?: true;
}

const afterHost = (url: string): string => url.slice(url.indexOf("/", 8));

/** `/a/b/a/b/a/b`: what a wrong relative link makes of a server that answers every path. */
function loopsOnItself(url: string): boolean {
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

/** Leaves out dates in words, the numbers of the URL and of the pages before and after it, and a calendar's days. */
function datedSkeletonOf(url: string, words: string[], links: string[]): Skeleton {
  const shape = shapeOf(url);
  const neighbours = links.filter((link) => shapeOf(link) === shape).slice(0, 4);
  const inUrls = new Set([url, ...neighbours].flatMap((each) => afterHost(each).match(/\d+/g) ?? []).map(Number));
  const small = new Set(words.filter((word) => /^\d\d?$/.test(word)).map(Number));
  const runFrom = (number: number, step: number): number => (small.has(number) ? 1 + runFrom(number + step, step) : 0);
  const isDate = (number: number): boolean =>
    inUrls.has(number) || runFrom(number, 1) + runFrom(number, -1) > CALENDAR_RUN;
  const said = (words.join(" ").replace(DATE, "").match(/\S+/g) ?? []).filter((word) => !isDate(Number(word)));
  const hasFigures = said.some((word) => /^(?!(19|20)\d\d$)\d/.test(word)) || undefined;
  return { skeleton: hashText(said.join(" ")), hasFigures };
}

/** `words` are those of the main text, and `digest` stands for it and the title. */
export function skeletonOf(
  url: string,
  page: { title: string; words: Word[]; digest: string; links: string[] },
): Skeleton {
  const isDated = DATED.test(afterHost(url));
  const tokens = url.match(TOKENS);
  if (!isDated && !tokens) return { skeleton: hashText(page.digest) };
  const echoed = new Set(wordsOf(tokens?.join() ?? "").map(({ folded }) => folded));
  const words = wordsOf(page.title)
    .concat(page.words)
    .filter(({ folded }) => !echoed.has(folded));
  if (isDated)
    return datedSkeletonOf(
      url,
      words.map(({ folded }) => folded),
      page.links,
    );
  return { skeleton: words.reduce((hash, word) => mixBits(Math.imul(hash, 31) + word.hash), 0) };
}

interface SavedTraps {
  skeletons: number[];
  streaks: [string, number][];
}

/** Notices shapes of URL whose pages keep saying nothing new. */
export class TrapDetector {
  readonly #skeletons: Set<number>;
  readonly #streaks: Map<string, number>;

  constructor(saved?: SavedTraps) {
    this.#skeletons = new Set(saved?.skeletons);
    this.#streaks = new Map(saved?.streaks);
  }

  save(): SavedTraps {
    return { skeletons: latest(this.#skeletons), streaks: latest(this.#streaks) };
  }

  observe(url: string, { skeleton, hasFigures }: Skeleton): void {
    const weight = hasFigures ? FIGURES_WEIGHT : 1;
    // Taken out and put back, so that a checkpoint keeps it among the latest.
    if (this.#skeletons.delete(skeleton)) this.#streaks.set(shapeOf(url), this.#streakOf(url) + weight);
    else if (this.#streaks.size > 0) this.#streaks.delete(shapeOf(url));
    this.#skeletons.add(skeleton);
  }

  isTrap(url: string): boolean {
    const streak = this.#streakOf(url);
    return loopsOnItself(url) || streak >= HOPELESS_STREAK || (streak >= BARREN_STREAK && DATED.test(afterHost(url)));
  }

  /** Whether a page says nothing new, like the last one of its shape. */
  isBarren(url: string, skeleton: number): boolean {
    return this.#streakOf(url) > 0 && this.#skeletons.has(skeleton);
  }

  hasBarrenShape(url: string): boolean {
    return this.#streakOf(url) >= BARREN_STREAK;
  }

  #streakOf(url: string): number {
    return this.#streaks.size === 0 ? 0 : (this.#streaks.get(shapeOf(url)) ?? 0);
  }
}
