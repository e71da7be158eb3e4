import { LRUCache } from "lru-cache";
import { sensesOf } from "../lexicon/senses.ts";
import { tellingOf } from "../lexicon/telling.ts";
import { parseInput } from "../text/schema.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { type Evidence, evidenceFor } from "./evidence.ts";
import { type Factors, factorsOf, ratingOf } from "./factors.ts";
import type { Occurrence } from "./finder.ts";
import { Judge, type Verdict } from "./judge.ts";
import { hasRivals, type Meaning } from "./meaning.ts";
import { Passage } from "./passage.ts";
import { meaningsOfQuery, type Query, querySchema, RELATION_SETS } from "./query.ts";
import { type Reading, TermReader } from "./reader.ts";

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
const UNREAD: Reading = { occurrences: [], contradicted: false };

/** A hypernym shows too little: a page about a device need not be about a battery. */
const showsTerm = ({ through, chance }: Occurrence): boolean => chance >= 0.5 && through?.kinship !== "hypernym";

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
  /** By term: what judges a page that lacks it, and the word to look around. */
  readonly #standIns: ({ judge: Judge; head: Word } | undefined)[];

  constructor(query: Query) {
    this.#query = query;
    this.meanings = meaningsOfQuery(query);
    const own = wordsOf(query.query);
    this.#reader = new TermReader(this.meanings, [...RELATION_SETS[query.relations], "part"], own);
    this.#importance = this.meanings.map(({ term }) => Math.max(1, ...wordsOf(term).map(tellingOf)));
    this.#standIns = this.meanings.map((meaning) => {
      const words = wordsOf(meaning.term);
      const head = words.at(-1)!;
      const contested = words.length > 1 ? withHeadSenses(meaning, head) : meaning;
      return hasRivals(contested) ? { judge: new Judge(contested, own), head } : undefined;
    });
  }

  rate(title: string, text: string): Rating {
    const passage = new Passage(title, text);
    const read = this.#reader.read(passage.words);
    const terms = this.meanings.map((meaning, term) => {
      const reading = read.get(term) ?? UNREAD;
      const verdict = reading.verdict ?? this.#judgeWithout(term, reading, passage.words);
      return { meaning, verdict, occurrences: reading.occurrences, contradicted: reading.contradicted };
    });
    const present = terms.filter(
      ({ contradicted, occurrences }) => !contradicted && occurrences.some(showsTerm),
    ).length;
    const chosen = terms.filter(({ meaning }) => meaning.origin === "given");
    const relevant =
      present >= Math.min(ENOUGH_TERMS, terms.length / 2) && !chosen.some(({ contradicted }) => contradicted);
    const found = terms.map(({ contradicted, occurrences }, term) => ({
      importance: this.#importance[term]!,
      occurrences: contradicted ? [] : occurrences.filter(({ through }) => through?.kinship !== "part"),
    }));
    const { relations, frequency, nearness } = factorsOf(found, passage.words.length, passage.textStart);
    const matches = (chosen.length > 0 ? chosen : terms).flatMap(({ verdict }) => verdict?.match ?? []);
    const senseMatch =
      matches.length > 0 ? matches.reduce((sum, each) => sum + each) / matches.length : Math.sign(present);
    const otherSense = terms.some(({ verdict }) => verdict?.contradicted);
    return {
      relevant,
      rejected: relevant ? undefined : otherSense ? "other-sense" : "absent",
      // Small chances keep their digits, since they are compared between senses.
      senseMatch: Number(senseMatch.toPrecision(6)),
      rating: !relevant && otherSense ? 0 : rounded(ratingOf({ relations, frequency, nearness }, this.#query.weights)),
      factors: { relations: rounded(relations), frequency: rounded(frequency), nearness: rounded(nearness) },
      evidence: terms
        .flatMap(({ meaning, occurrences, verdict }) =>
          evidenceFor(passage, meaning, occurrences, verdict?.clues() ?? []),
        )
        .slice(0, MOST_EVIDENCE),
    };
  }

  /** What a page that lacks the term itself says of its senses. With no trace of the term it contradicts nothing. */
  #judgeWithout(term: number, { occurrences }: Reading, words: readonly Word[]): Verdict | undefined {
    const standIn = this.#standIns[term];
    if (!standIn || occurrences.some(({ through }) => !through)) return undefined;
    const heads: number[] = [];
    for (let place = 0; place < words.length; place++) if (words[place]!.hash === standIn.head.hash) heads.push(place);
    if (heads.length > 0) return standIn.judge.judge(words, heads);
    const verdict = standIn.judge.judge(
      words,
      occurrences.map(({ place }) => place),
    );
    return { ...verdict, contradicted: false, clues: occurrences.length > 0 ? verdict.clues : () => [] };
  }
}

const recent = new LRUCache<string, Rater>({
  max: 8,
  memoMethod: (json) => new Rater(parseInput(querySchema, JSON.parse(json))),
});

/** A step gets its query anew with every batch, so the last few raters are kept. Throws a `Refusal` for a bad query. */
export const raterFor = (query: Pick<Query, "query"> & Partial<Query>): Rater => recent.memo(JSON.stringify(query));
