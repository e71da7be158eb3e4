import { hashText } from "../text/hash.ts";
import { markerOf, termIn } from "../text/terms.ts";
import { scanWords, type Word } from "../text/words.ts";
import type { Document } from "./document.ts";

/** In the pages that spell the term with accents. Its positions are the `accentCode` of each spelling there. */
export const accentMarker = (term: string): string => markerOf(term, "accents");

/** A word's accented letters in one stored byte. 0 stands for none. */
export const accentCode = (accents: string): number => (accents ? 1 + (hashText(accents) % 127) : 0);

const MAY_BE_ACCENTED = /[\u00c0-\u06ff\u1e00-\u1fff]/;

export function addAccentMarkers({ title, text, language }: Document, markers: Map<string, number[]>): void {
  if (!MAY_BE_ACCENTED.test(title) && !MAY_BE_ACCENTED.test(text)) return;
  const words = new Set<Word>();
  scanWords(`${title}\n${text}`, (word) => words.add(word));
  const codes = new Map<string, Set<number>>();
  for (const word of [...words].filter(({ accents }) => accents)) {
    const term = termIn(word, language);
    codes.set(term, (codes.get(term) ?? new Set<number>()).add(accentCode(word.accents)));
  }
  if (codes.size > 0) for (const word of words) if (!word.accents) codes.get(termIn(word, language))?.add(0);
  for (const [term, ofTerm] of codes)
    markers.set(
      accentMarker(term),
      [...ofTerm].sort((a, b) => a - b),
    );
}
