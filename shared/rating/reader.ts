import type { Word } from "../text/words.ts";
import { type Occurrence, TermFinder } from "./finder.ts";
import { Judge, type Verdict } from "./judge.ts";
import type { Kinship } from "./kin.ts";
import { hasRivals, type Meaning } from "./meaning.ts";

/** What one text holds of one term. */
export interface Reading {
  occurrences: Occurrence[];
  /** Present if the term itself occurs and could be meant in an unwanted sense. */
  verdict?: Verdict;
  /** The text means something else by the term, so its occurrences count for nothing. */
  contradicted: boolean;
}

/** A synonym or hyponym this likely to be meant, such as "storage battery", settles the sense. */
const SURE = 0.9;

export const isSure = ({ through, chance }: Occurrence): boolean =>
  chance >= SURE && (through?.kinship === "synonym" || through?.kinship === "hyponym");

/** Reads texts for the terms of a query or topic: where each stands, and whether it is meant as wanted. */
export class TermReader {
  readonly meanings: readonly Meaning[];
  readonly #finder: TermFinder;
  readonly #own: readonly Word[];
  readonly #judges = new Map<number, Judge>();

  /** `own` are the words that never count against a term. */
  constructor(meanings: readonly Meaning[], kinships: readonly Kinship[], own: readonly Word[]) {
    this.meanings = meanings;
    this.#finder = new TermFinder(meanings, kinships);
    this.#own = own;
  }

  /** By the term's index, for the terms that occur. `keep` may drop occurrences, which come in the text's order. */
  read(words: readonly Word[], keep = (all: Occurrence[]): Occurrence[] => all): Map<number, Reading> {
    const readings = new Map<number, Reading>();
    for (const occurrence of keep(this.#finder.find(words))) {
      const reading = readings.get(occurrence.term);
      if (reading) reading.occurrences.push(occurrence);
      else readings.set(occurrence.term, { occurrences: [occurrence], contradicted: false });
    }
    for (const [term, reading] of readings) {
      if (!hasRivals(this.meanings[term]!)) continue;
      const mentions = reading.occurrences.filter(({ through }) => !through).map(({ place }) => place);
      if (mentions.length === 0) continue;
      reading.verdict = this.judgeOf(term).judge(words, mentions);
      reading.contradicted = reading.verdict.contradicted && !reading.occurrences.some(isSure);
    }
    return readings;
  }

  /** Made when first needed, since most of a topic's terms are not in most pages. */
  judgeOf(term: number): Judge {
    if (!this.#judges.has(term)) this.#judges.set(term, new Judge(this.meanings[term]!, this.#own));
    return this.#judges.get(term)!;
  }
}
