import { dateOf } from "./date.ts";
import { Hint } from "./main-text/hints.ts";
import type { Segments } from "./main-text/segments.ts";

/** A dateline is this close to where the main text starts. Dates further off belong to comments and teasers. */
const NEAR_BLOCKS = 8;
const LONGEST_DATELINE = 120;
const INTRODUCES_DATE = /^(by|(first )?published|posted|date[d:]|released)\b/i;

function datelineOf({ blocks, regions, times }: Segments): string | undefined {
  const first = blocks.findIndex(({ main }) => main);
  const isNear = (at: number): boolean => Math.abs(at - first) <= NEAR_BLOCKS;
  const time = times.find(({ block }) => isNear(block));
  if (time) return time.date;
  const dated = new Set(regions.filter(({ hints }) => hints & (Hint.date | Hint.byline)).map(({ start }) => start));
  for (let at = Math.max(0, first - NEAR_BLOCKS); at < blocks.length && isNear(at); at++) {
    const { text } = blocks[at]!;
    const date = text.length <= LONGEST_DATELINE && (dated.has(at) || INTRODUCES_DATE.test(text)) && dateOf(text);
    if (date) return date;
  }
  return undefined;
}

/** For a page whose metadata gives no day: the one in its address, else the one beside the start of its main text. */
export function publishedOn(segments: Segments, url: string): string | undefined {
  const inPath = /\/((?:19|20)\d\d[/-]\d\d?[/-]\d\d?)[/-]/.exec(url)?.[1];
  return (inPath && dateOf(inPath)) ?? datelineOf(segments);
}
