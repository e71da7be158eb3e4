import type { Document } from "../index/document.ts";
import { textOfPassage } from "./hits.ts";
import type { Hit } from "./results.ts";
import { bestStretch } from "./snippet.ts";

/** About 350 tokens: a few paragraphs, so that five hits take a small part of a model's context. */
const PASSAGE_LENGTH = 1500;
/** The most that comes before the words found, and the least that comes after them. */
const LEAD = 400;

/** Where to end a stretch of at most `length`: after a line, or else a word, in its last half. */
export function endOf(text: string, start: number, length: number): number {
  if (start + length >= text.length) return text.length;
  const stretch = text.slice(start, start + length);
  const gap = ["\n", " "].map((mark) => stretch.lastIndexOf(mark)).find((at) => at >= length / 2);
  return start + (gap === undefined ? stretch.replace(/[\ud800-\udbff]$/, "").length : gap + 1);
}

/** A hit's best section or, if that is long, its best part. `passage` is as for `hitOf`. */
export function passageOf(document: Document, terms: ReadonlySet<string>, passage: number): Hit["passage"] {
  const text = textOfPassage(document, passage - 1);
  const found = bestStretch(text, terms).start;
  const isNearStart = text.length <= PASSAGE_LENGTH || found < PASSAGE_LENGTH - LEAD;
  const start = isNearStart ? 0 : endOf(text, found - 2 * LEAD, 2 * LEAD);
  const end = endOf(text, start, PASSAGE_LENGTH);
  const offset = (document.passages?.[passage - 1]?.start ?? 0) + start;
  return { text: text.slice(start, end).trimEnd(), offset, whole: start === 0 && end === text.length };
}
