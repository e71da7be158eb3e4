import type { Word } from "../text/words.ts";
import { Disambiguator, type Verdict } from "./disambiguator.ts";
import { type Occurrence, TermFinder } from "./finder.ts";
import type { Likenesses } from "./likeness.ts";
import { hasRivals, type Meaning } from "./meaning.ts";
import type { RelationKind } from "./related.ts";

/** What one text holds of one term. */
export interface TermMatch {
  occurrences: Occurrence[];
  /** Present if the term itself occurs and could be meant in an unwanted sense. */
  verdict?: Verdict;
  /** The text means something else by the term, so its occurrences count for nothing. */
  contradicted: boolean;
}

/** A synonym or hyponym this likely to be meant, such as "storage battery", settles the sense. */
const SURE = 0.9;

export const isSure = ({ through, chance }: Occurrence): boolean =>
  chance >= SURE && (through?.kind === "synonym" || through?.kind === "hyponym");

/** Reads texts for the terms of a query or topic: where each stands, and whether it is meant as wanted. */
export class TermReader {
  readonly meanings: readonly Meaning[];
  readonly #finder: TermFinder;
  readonly #own: readonly Word[];
  readonly #disambiguators = new Map<number, Disambiguator>();

  /** `own` are the words that never count against a term. */
  constructor(meanings: readonly Meaning[], kinds: readonly RelationKind[], own: readonly Word[]) {
    this.meanings = meanings;
    this.#finder = new TermFinder(meanings, kinds);
    this.#own = own;
  }

  /** By the term's index, for the terms that occur. `keep` may drop occurrences, which come in the text's order. */
  read(
    words: readonly Word[],
    keep = (all: Occurrence[]): Occurrence[] => all,
    likenesses?: Likenesses,
  ): Map<number, TermMatch> {
    const matches = new Map<number, TermMatch>();
    for (const occurrence of keep(this.#finder.find(words))) {
      const match = matches.get(occurrence.term);
      if (match) match.occurrences.push(occurrence);
      else matches.set(occurrence.term, { occurrences: [occurrence], contradicted: false });
    }
    for (const [term, match] of matches) {
      if (!hasRivals(this.meanings[term]!)) continue;
      const mentions = match.occurrences.filter(({ through }) => !through).map(({ place }) => place);
      if (mentions.length === 0) continue;
      match.verdict = this.disambiguatorOf(term).disambiguate(
        words,
        mentions,
        likenesses?.get(this.meanings[term]!.term),
      );
      match.contradicted = match.verdict.contradicted && !match.occurrences.some(isSure);
    }
    return matches;
  }

  /** Made when first needed, since most of a topic's terms are not in most pages. */
  disambiguatorOf(term: number): Disambiguator {
    if (!this.#disambiguators.has(term))
      this.#disambiguators.set(term, new Disambiguator(this.meanings[term]!, this.#own));
    return this.#disambiguators.get(term)!;
  }
}
