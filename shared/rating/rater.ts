import { LRUCache } from "lru-cache";
import { idfOf } from "../lexicon/idf.ts";
import { sensesOf } from "../lexicon/senses.ts";
import { parseInput } from "../text/schema.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { Disambiguator, type Verdict } from "./disambiguator.ts";
import { type Evidence, evidenceFor, evidenceOfContext } from "./evidence.ts";
import { type Factors, factorsOf, ratingOf } from "./factors.ts";
import type { Occurrence } from "./finder.ts";
import { type Contexts, type Likenesses, MOST_COMPARED } from "./likeness.ts";
import { hasRivals, type Meaning } from "./meaning.ts";
import { Passage } from "./passage.ts";
import { meaningsOfQuery, type Query, querySchema, RELATION_SETS } from "./query.ts";
import { type TermMatch, TermReader } from "./reader.ts";

export interface Rating {
  relevant: boolean;
  /** Why not, if not: the page means something else by a term, or has too few of the terms. */
  rejected?: "other-sense" | "absent";
  /** The chance that the page means the wanted senses. Over the senses of a word in the page, it adds up to 1. */
  senseMatch: number;
  rating: number;
  factors: Factors;
  evidence: Evidence[];
}

/** A relevant page has half of the terms, or this many of a long query. */
const ENOUGH_TERMS = 3;
const MOST_EVIDENCE = 20;
const NO_MATCH: TermMatch = { occurrences: [], contradicted: false };

/** A hypernym shows too little: a page about a device need not be about a battery. */
const showsTerm = ({ through, chance }: Occurrence): boolean => chance >= 0.5 && through?.kind !== "hypernym";

/** One in the text is preferred, since the title is part of every context. */
function firstMention(occurrences: Occurrence[], { textStart }: Passage): number {
  const places = occurrences.flatMap(({ through, place }) => (through ? [] : place));
  return places.find((place) => place >= textStart) ?? places[0]!;
}

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** A phrase with the other senses of its last word as rivals, which is how "mountain chain" meets a bicycle's. */
function withHeadSenses(meaning: Meaning, head: Word): Meaning {
  const others = sensesOf(head.folded, "noun").filter(
    ({ synset }) => !meaning.senses.some((own) => own.synset === synset),
  );
  return { ...meaning, senses: [...meaning.senses, ...others] };
}

/** The paper's browsing agent: it filters pages by what the query's words mean, and rates those that pass. */
export class Rater {
  readonly meanings: readonly Meaning[];
  readonly #query: Query;
  readonly #reader: TermReader;
  readonly #importance: number[];
  /** By term: what disambiguates a page that lacks it, and the word to look around. */
  readonly #fallbacks: ({ disambiguator: Disambiguator; head: Word } | undefined)[];

  constructor(query: Query, likenesses?: Likenesses) {
    this.#query = query;
    this.meanings = meaningsOfQuery(query, likenesses);
    const own = wordsOf(query.query);
    this.#reader = new TermReader(this.meanings, [...RELATION_SETS[query.relations], "part"], own);
    this.#importance = this.meanings.map(({ term }) => Math.max(1, ...wordsOf(term).map(idfOf)));
    this.#fallbacks = this.meanings.map((meaning) => {
      const words = wordsOf(meaning.term);
      const head = words.at(-1)!;
      const withRivals = words.length > 1 ? withHeadSenses(meaning, head) : meaning;
      return hasRivals(withRivals) ? { disambiguator: new Disambiguator(withRivals, own), head } : undefined;
    });
  }

  rate(title: string, text: string): Rating {
    return this.read(title, text).rating;
  }

  /** Also gives the contexts of the terms whose sense is in doubt. With their `likenesses`, it rates better. */
  read(title: string, text: string, likenesses?: Likenesses): { rating: Rating; unsure: Contexts } {
    const passage = new Passage(title, text);
    const read = this.#reader.read(passage.words, undefined, likenesses);
    const terms = this.meanings.map((meaning, term) => {
      const match = read.get(term) ?? NO_MATCH;
      const verdict = match.verdict ?? this.#disambiguateWithout(term, match, passage.words);
      const mention = match.verdict && firstMention(match.occurrences, passage);
      return { meaning, verdict, mention, occurrences: match.occurrences, contradicted: match.contradicted };
    });
    const present = terms.filter(
      ({ contradicted, occurrences }) => !contradicted && occurrences.some(showsTerm),
    ).length;
    const chosen = terms.filter(({ meaning }) => meaning.origin === "given");
    const relevant =
      present >= Math.min(ENOUGH_TERMS, terms.length / 2) && !chosen.some(({ contradicted }) => contradicted);
    const found = terms.map(({ contradicted, occurrences }, term) => ({
      importance: this.#importance[term]!,
      occurrences: contradicted ? [] : occurrences.filter(({ through }) => through?.kind !== "part"),
    }));
    const { relations, frequency, nearness } = factorsOf(found, passage.words.length, passage.textStart);
    const matches = (chosen.length > 0 ? chosen : terms).flatMap(({ verdict }) => verdict?.match ?? []);
    const senseMatch =
      matches.length > 0 ? matches.reduce((sum, each) => sum + each) / matches.length : Math.sign(present);
    const otherSense = terms.some(({ verdict }) => verdict?.contradicted);
    const rating: Rating = {
      relevant,
      rejected: relevant ? undefined : otherSense ? "other-sense" : "absent",
      // Small chances keep their digits, since they are compared between senses.
      senseMatch: Number(senseMatch.toPrecision(6)),
      rating: !relevant && otherSense ? 0 : rounded(ratingOf({ relations, frequency, nearness }, this.#query.weights)),
      factors: { relations: rounded(relations), frequency: rounded(frequency), nearness: rounded(nearness) },
      evidence: terms
        .flatMap(({ meaning, occurrences, verdict, mention }) => [
          ...evidenceFor(passage, meaning, occurrences, verdict?.cues() ?? []),
          ...(verdict?.alike ? [evidenceOfContext(passage, meaning, mention!, verdict.alike)] : []),
        ])
        .slice(0, MOST_EVIDENCE),
    };
    const unsure = [...new Set([...chosen, ...terms])]
      .filter(({ mention, verdict }) => mention !== undefined && !verdict!.certain)
      .slice(0, MOST_COMPARED);
    return {
      rating,
      unsure: new Map(unsure.map(({ meaning, mention }) => [meaning.term, passage.contextOf(mention!)])),
    };
  }

  /** What a page that lacks the term itself says of its senses. With no trace of the term it contradicts nothing. */
  #disambiguateWithout(term: number, { occurrences }: TermMatch, words: readonly Word[]): Verdict | undefined {
    const fallback = this.#fallbacks[term];
    if (!fallback || occurrences.some(({ through }) => !through)) return undefined;
    const heads: number[] = [];
    for (let place = 0; place < words.length; place++) if (words[place]!.hash === fallback.head.hash) heads.push(place);
    if (heads.length > 0) return fallback.disambiguator.disambiguate(words, heads);
    const verdict = fallback.disambiguator.disambiguate(
      words,
      occurrences.map(({ place }) => place),
    );
    return { ...verdict, contradicted: false, cues: occurrences.length > 0 ? verdict.cues : () => [] };
  }
}

const recent = new LRUCache<string, Rater>({
  max: 8,
  memoMethod(json) {
    const [query, likenesses] = JSON.parse(json);
    return new Rater(parseInput(querySchema, query), new Map(likenesses));
  },
});

/** A step gets its query anew with every batch, so the last few raters are kept. Throws a `Refusal` for a bad query. */
export const raterFor = (query: Pick<Query, "query"> & Partial<Query>, likenesses?: Likenesses): Rater =>
  recent.memo(JSON.stringify([query, [...(likenesses ?? [])]]));
