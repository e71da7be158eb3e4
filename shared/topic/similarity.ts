import { LRUCache } from "lru-cache";
import { type Evidence, evidenceFor } from "../rating/evidence.ts";
import { countOf, saturated, WORTH } from "../rating/factors.ts";
import type { Occurrence } from "../rating/finder.ts";
import { BREAK, Passage } from "../rating/passage.ts";
import { isSure, type TermMatch, TermReader } from "../rating/reader.ts";
import type { Word } from "../text/words.ts";
import { meaningsOfTopic, ownWordsOf, type TermList, type TopicMeaning, type TopicTerms } from "./senses.ts";
import { isSiteSearch } from "./site-search.ts";

export type { TopicTerms };

/** The first of the paper's three factors. */
export interface Similarity {
  /** From 0 to 1. */
  score: number;
  /** The page holds a defining term, which puts it on topic whatever else it says. */
  defined: boolean;
  /** The defining terms that it holds, by rank. */
  definedBy?: number[];
  /** How far its negative terms outweigh the others, up to 1. */
  against?: number;
}

export interface Explanation extends Similarity {
  /** Those that the page holds. One that is `contradicted` is there in another sense, and counts for nothing. */
  terms: { term: string; list: TermList; count: number; contradicted: boolean; evidence: Evidence[] }[];
}

const LIST_WEIGHTS = { defining: 2, positive: 1.5, negative: 2.5 };

/** What a term is worth by its place in its list. */
export const rankWeight = (rank: number): number => 1 / Math.log2(rank + 2);

/** A passing mention of an ostrich does not make a page about birds, as the word "bird" or a synonym does. */
const defines = (occurrence: Occurrence): boolean =>
  !occurrence.through || (occurrence.through.kind === "synonym" && isSure(occurrence));

/** A broad term has thousands of hyponyms, and long pages on any subject name a few, so they count for less here. */
const TOPIC_WORTH = { ...WORTH, hyponym: 0.25 };

/** Measures pages against a topic's ranked terms, each in its wanted senses and with its synonyms and hyponyms. */
export class TopicMatcher {
  readonly #meanings: TopicMeaning[];
  readonly #reader: TermReader;
  readonly #acceptsAll: boolean;
  /** A long list of terms is matched by chance more often, so it takes more of them to say as much. */
  readonly #scale: number;

  constructor(topic: TopicTerms) {
    this.#meanings = meaningsOfTopic(topic);
    this.#reader = new TermReader(this.#meanings, ["synonym", "hyponym"], ownWordsOf(topic));
    this.#acceptsAll = isSiteSearch(topic);
    const wanted = this.#meanings.filter(({ list }) => list !== "negative");
    this.#scale = Math.max(1, wanted.reduce((sum, { rank }) => sum + rankWeight(rank), 0) / 2);
  }

  similarity(title: Word[], text: Word[]): Similarity {
    if (this.#meanings.length === 0) return { score: 1, defined: false };
    const words = title.concat(BREAK, text);
    return this.#score(this.#read(words), words.length, title.length + 1);
  }

  /** The same, with the terms and the evidence behind it. */
  explain(title: string, text: string): Explanation {
    const passage = new Passage(title, text);
    const matches = this.#read(passage.words);
    const terms = [...matches]
      .sort(([a], [b]) => a - b)
      .map(([at, { occurrences, contradicted, verdict }]) => {
        const meaning = this.#meanings[at]!;
        const evidence = evidenceFor(passage, meaning, occurrences, verdict?.cues() ?? []);
        return { term: meaning.term, list: meaning.list, count: occurrences.length, contradicted, evidence };
      });
    return { ...this.#score(matches, passage.words.length, passage.textStart), terms };
  }

  #read(words: Word[]): Map<number, TermMatch> {
    return this.#reader.read(words, (all) => this.#withoutOverruled(all));
  }

  /**
   * Where a wanted and a negative phrase claim the same words, one of them yields: a related word to a term itself, the shorter
   * to the longer, and else the negative. So "shipping container" is spared by "container", but not "free shipping".
   */
  #withoutOverruled(all: Occurrence[]): Occurrence[] {
    const isNegative = ({ term }: Occurrence): boolean => this.#meanings[term]!.list === "negative";
    if (!all.some(isNegative)) return all;
    const claim = (each: Occurrence): number =>
      (each.through ? 0 : 1000) + 2 * each.length + (isNegative(each) ? 0 : 1);
    const overruled = new Set<Occurrence>();
    all.forEach((first, at) => {
      for (let next = at + 1; next < all.length && all[next]!.place < first.place + first.length; next++) {
        const second = all[next]!;
        if (isNegative(first) !== isNegative(second)) overruled.add(claim(first) < claim(second) ? first : second);
      }
    });
    return all.filter((each) => !overruled.has(each));
  }

  #score(matches: Map<number, TermMatch>, words: number, textStart: number): Similarity {
    let [wanted, unwanted] = [0, 0];
    const definedBy: number[] = [];
    for (const [term, { occurrences, contradicted }] of matches) {
      if (contradicted) continue;
      const { list, rank } = this.#meanings[term]!;
      const weight =
        LIST_WEIGHTS[list] * rankWeight(rank) * saturated(countOf(occurrences, textStart, TOPIC_WORTH), words);
      if (list === "negative") unwanted += weight;
      else wanted += weight;
      if (list === "defining" && occurrences.some(defines)) definedBy.push(rank);
    }
    if (this.#acceptsAll) return { score: Math.exp(-unwanted), defined: false };
    // Negative terms weigh against the wanted ones, so a stray one costs a page that is full of the topic little.
    const net = wanted === 0 ? 0 : wanted * Math.exp(-unwanted / wanted);
    const score = 1 - Math.exp(-net / this.#scale);
    const defined = definedBy.length > 0;
    const against = unwanted > 0 ? 1 - Math.exp(-unwanted / (wanted + 1)) : undefined;
    return { score, defined, definedBy: defined ? definedBy : undefined, against };
  }
}

const recent = new LRUCache<string, TopicMatcher>({
  max: 16,
  memoMethod: (json) => new TopicMatcher(JSON.parse(json)),
});

/** A step gets its topic anew with every page, so the matchers of the last few are kept. */
export function matcherFor({ defining, positive, negative, senses }: TopicTerms): TopicMatcher {
  return recent.memo(JSON.stringify({ defining, positive, negative, senses }));
}
