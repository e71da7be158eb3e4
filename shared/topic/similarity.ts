import { termsOf, type Word } from "../text/words.ts";
import { isSiteSearch, type TopicDefinition } from "./definition.ts";

export type TopicTerms = Pick<TopicDefinition, "defining" | "positive" | "negative" | "senses">;

/** The first of the paper's three factors. */
export interface Similarity {
  /** From 0 to 1. */
  score: number;
  /** The page holds a defining term, which puts it on topic whatever else it says. */
  defined: boolean;
}

interface Phrase {
  terms: string[];
  list: "defining" | "positive" | "negative";
  weight: number;
}

/** A term in the title says as much as this many in the text. */
const TITLE_WEIGHT = 3;
/** The count at which a term gives half of its weight, in a page of `USUAL_LENGTH` words. */
const HALF_COUNT = 2;
const USUAL_LENGTH = 600;

const rankWeight = (rank: number): number => 1 / Math.log2(rank + 2);

/** Measures pages against a topic's ranked terms. */
export class TopicMatcher {
  readonly #byFirstTerm = new Map<string, Phrase[]>();
  readonly #acceptsAll: boolean;

  constructor(topic: TopicTerms) {
    this.#acceptsAll = isSiteSearch(topic);
    for (const list of ["defining", "positive", "negative"] as const) {
      topic[list].forEach((text, rank) => {
        const terms = termsOf(text);
        const siblings = this.#byFirstTerm.get(terms[0]!) ?? [];
        this.#byFirstTerm.set(terms[0]!, [...siblings, { terms, list, weight: rankWeight(rank) }]);
      });
    }
  }

  similarity(title: Word[], text: Word[]): Similarity {
    const counts = new Map<Phrase, number>();
    this.#count(title, TITLE_WEIGHT, counts);
    this.#count(text, 1, counts);
    const half = HALF_COUNT * (0.5 + (0.5 * text.length) / USUAL_LENGTH);
    const evidence = { defining: 0, positive: 0, negative: 0 };
    for (const [{ list, weight }, count] of counts) evidence[list] += (weight * count) / (count + half);
    const wanted = this.#acceptsAll ? 1 : 1 - Math.exp(-(2 * evidence.defining + 1.5 * evidence.positive));
    return { score: wanted * Math.exp(-2 * evidence.negative), defined: evidence.defining > 0 };
  }

  #count(words: Word[], worth: number, counts: Map<Phrase, number>): void {
    if (this.#byFirstTerm.size === 0) return;
    words.forEach(({ term }, at) => {
      for (const phrase of this.#byFirstTerm.get(term) ?? []) {
        if (phrase.terms.every((next, offset) => words[at + offset]?.term === next)) {
          counts.set(phrase, (counts.get(phrase) ?? 0) + worth);
        }
      }
    });
  }
}

let last: { json: string; matcher: TopicMatcher } | undefined;

/** A step gets its topic anew with every page, so the matcher of the last one is kept. */
export function matcherFor(terms: TopicTerms): TopicMatcher {
  const json = JSON.stringify([terms.defining, terms.positive, terms.negative, terms.senses]);
  if (last?.json !== json) last = { json, matcher: new TopicMatcher(terms) };
  return last.matcher;
}
