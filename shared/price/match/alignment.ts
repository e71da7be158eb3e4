import { isModel, singular, type Term, termsOf } from "./name.ts";
import { isSameQuantity } from "./quantity.ts";
import { FILLERS } from "./vocabulary.ts";

/** A term, with how the other name has it: as a term or a run of terms, only within a longer one, or not at all. */
export type Aligned = Term & { found: "whole" | "within" | "no" };

/** The name that the user gave, and the one on the page. */
export interface Alignment {
  wanted: Aligned[];
  offered: Aligned[];
}

/** "Pocket PC" is "PocketPC", and "WH 1000 XM5" is "WH-1000XM5". */
const LONGEST_RUN = 3;
const MOST_PARTS = 8;

const runsOf = (texts: string[], longest: number): { text: string; from: number; to: number }[] =>
  texts.flatMap((_, from) =>
    texts.slice(from, from + longest).map((_, more) => {
      const to = from + more + 1;
      return { text: singular(texts.slice(from, to).join("")), from, to };
    }),
  );

function hasValue(term: Term, other: Term): boolean {
  if (term.quantity && other.quantity) return isSameQuantity(term.quantity, other.quantity);
  // People leave out a unit, and with it any decimals: "MacBook Air 13" is the one of 13.6 inches.
  const [bare, measured] = term.quantity ? [other, term] : [term, other];
  if (bare.kind !== "number" || !measured.quantity) return false;
  const value = Number.parseFloat(measured.written);
  return Number(bare.written) === value || (value > 10 && Number(bare.written) === Math.floor(value));
}

/** Whether a term of one name follows the same word as a term of the other. */
export const standsIn = (name: Term[], place: number, other: Term[], at: number): boolean =>
  at > 0 && name[place - 1]?.text === other[at - 1]!.text;

function aligned(terms: Term[], others: Term[]): Aligned[] {
  const textsOf = (name: Term[]): string[] => name.map(({ text }) => text);
  const whole = new Set(runsOf(textsOf(others), LONGEST_RUN).map(({ text }) => text));
  const parts = others.flatMap((other) => other.parts);
  const within = new Set(runsOf(parts, MOST_PARTS).map(({ text }) => text));
  const shared = runsOf(textsOf(terms), LONGEST_RUN).filter(({ text }) => whole.has(text));
  return terms.map((term, at) => {
    // Without its decimal point, 1.5 l would be 15 l.
    const isSpelt = shared.some(({ from, to }) => from <= at && at < to && (!term.quantity || to - from > 1));
    // "Pixel 8a, 8 GB" has an 8, but not in the model's place.
    const isDisplaced =
      !term.quantity && others.some((other, place) => isModel(other) && standsIn(others, place, terms, at));
    // "Pegasus 40, size 41" has a 41, but another number in its place.
    const inPlace = others.filter((other, place) => other.kind === "number" && standsIn(others, place, terms, at));
    const isReplaced =
      term.kind === "number" &&
      inPlace.length > 0 &&
      inPlace.every(({ text }) => text !== term.text && text.length === term.text.length);
    if ((isSpelt && !isReplaced) || (!isDisplaced && others.some((other) => hasValue(term, other))))
      return { ...term, found: "whole" };
    return { ...term, found: !term.quantity && within.has(singular(term.text)) ? "within" : "no" };
  });
}

export function align(product: string, name: string): Alignment {
  const [wanted, offered] = [termsOf(product), termsOf(name)];
  return { wanted: aligned(wanted, offered), offered: aligned(offered, wanted) };
}

export const isShared = (term: Aligned | undefined): boolean => term?.found === "whole";

export const isAbsent = (term: Aligned | undefined): boolean => term?.found === "no";

/** The terms of one name that the other lacks, or has only as part of a longer one. */
export const unshared = (terms: Aligned[]): Aligned[] =>
  terms.filter((term) => !isShared(term) && !FILLERS.has(term.text));
