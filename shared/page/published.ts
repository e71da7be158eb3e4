import { dateOf } from "./date.ts";
import { Hint } from "./hints.ts";
import type { Outline } from "./outline.ts";

/** A dateline is this close to where the main text starts. Dates further off belong to comments and teasers. */
const NEAR_BLOCKS = 8;
const LONGEST_DATELINE = 120;
const INTRODUCES_DATE = /^(by|(first )?published|posted|date[d:]|released)\b/i;

function datelineOf({ blocks, regions, times }: Outline): string | undefined {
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

/** The day that a page states in its markup, else in its address, else beside the start of its main text. */
export function publishedOn(outline: Outline, url: string): string | undefined {
  const inPath = /\/((?:19|20)\d\d[/-]\d\d?[/-]\d\d?)[/-]/.exec(url)?.[1];
  return outline.notes.published ?? (inPath && dateOf(inPath)) ?? datelineOf(outline);
}
