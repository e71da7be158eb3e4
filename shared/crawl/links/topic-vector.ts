import { type Sense, sensesOf } from "../../lexicon/senses.ts";
import { meaningsOfTopic, type TopicMeaning, type TopicTerms } from "../../topic/senses.ts";
import { rankWeight } from "../../topic/similarity.ts";
import { Centroid } from "./centroid.ts";
import { type Concept, classOf } from "./concepts.ts";
import { slotsOf } from "./slots.ts";

const LIKELY_SENSES = 3;

/** The things that a term names. A phrase that WordNet lacks stands for those of its words. */
function synsetsOf({ term, origin, senses, wanted }: TopicMeaning): number[] {
  const likely = (phrase: string): Sense[] => sensesOf(phrase, "noun").slice(0, LIKELY_SENSES);
  const words = (): string[] => term.split(" ").filter((word) => slotsOf(word).length > 0);
  const meant = origin === "any" ? likely(term) : senses.length > 0 ? [...wanted.keys()] : words().flatMap(likely);
  return meant.map(({ synset }) => synset);
}

/** A topic's terms, in the forms that links are measured against. A negative term has a negative weight. */
export class TopicVector {
  /** The words of the defining and positive terms. */
  readonly wanted = new Centroid();
  readonly #words = new Map<number, number>();
  readonly #classes = new Map<number, number>();

  constructor(topic: TopicTerms) {
    // Backwards, so that a word in several terms keeps the weight of the foremost.
    for (const meaning of meaningsOfTopic(topic).reverse()) {
      const weight = (meaning.list === "negative" ? -1 : 1) * rankWeight(meaning.rank);
      const words = slotsOf(meaning.term);
      if (weight > 0) this.wanted.add({ words, weights: words.map(() => 1) }, weight);
      for (const slot of words) this.#words.set(slot, weight / Math.sqrt(words.length));
      for (const synset of synsetsOf(meaning)) this.#classes.set(classOf(synset), weight);
    }
  }

  /** From -1 to 1: whether these are words of the terms. */
  spelledBy(words: number[]): number {
    return balance(words, this.#words);
  }

  /** From -1 to 1: whether it is a kind or a part of what a term names, as an ostrich is of a bird. */
  covers({ classes }: Concept): number {
    return balance(classes, this.#classes);
  }

  /** How much a word counts against the topic, from 0 to 1. */
  against(word: number): number {
    return Math.max(0, -(this.#words.get(word) ?? 0));
  }
}

function balance(slots: number[], weights: Map<number, number>): number {
  let sum = 0;
  for (const slot of slots) sum += weights.get(slot) ?? 0;
  return Math.max(-1, Math.min(1, sum));
}
