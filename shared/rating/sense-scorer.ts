import { LRUCache } from "lru-cache";
import { type Associations, associationsOf, STRENGTH_UNIT } from "../lexicon/association.ts";
import { nodeOfWord, wordGraph } from "../lexicon/graph.ts";
import { commonnessOf, type Sense } from "../lexicon/senses.ts";
import type { Word } from "../text/words.ts";
import type { Context } from "./context.ts";

/** A sense starts ahead by these times the logarithms of its tagged uses and of its ties in WordNet. */
const PRIOR = { uses: 0.25, ties: 0.4 };

/**
 * A rival's evidence must pass `lead` times the wanted sense's by `margin`. The lead spares senses that are closely
 * related and share their evidence, and the margin is more than everyday words add up to by chance.
 */
const CLEARLY = { lead: 1.5, margin: 1.5 };

export const clearlyBeats = (rival: number, wanted: number): boolean =>
  rival > CLEARLY.lead * Math.max(0, wanted) + CLEARLY.margin;

const walks = new LRUCache<string, Associations>({
  maxSize: 48 << 20,
  sizeCalculation: (walk) => walk.strengths.length,
});

/** The senses of one word, competing for the texts that it stands in. */
export class SenseScorer {
  readonly senses: readonly Sense[];
  readonly #node: number;
  readonly #walks: Associations[];
  readonly #priors: number[];

  constructor(senses: readonly Sense[], word: Word) {
    this.senses = senses;
    this.#node = nodeOfWord(wordGraph(), word.hash);
    this.#walks = senses.map(({ synset }) => {
      const key = `${synset} ${this.#node}`;
      if (!walks.has(key)) walks.set(key, associationsOf(synset, this.#node));
      return walks.get(key)!;
    });
    this.#priors = senses.map(
      (sense, at) => PRIOR.uses * Math.log1p(commonnessOf(sense)) + PRIOR.ties * Math.log(this.#walks[at]!.ties),
    );
  }

  /** How far a word node speaks for a sense. Around 0 for a word that has nothing to do with it. */
  strength(sense: number, node: number): number {
    const { strengths, usual } = this.#walks[sense]!;
    return node === this.#node ? 0 : (strengths[node]! - usual) * STRENGTH_UNIT;
  }

  /** The weight of the evidence for each sense, added to any that it has `besides` the words. */
  evidence({ nodes, weights }: Context, besides?: number[]): number[] {
    return this.senses.map((_, sense) => {
      let sum = besides?.[sense] ?? 0;
      for (let at = 0; at < nodes.length; at++) sum += weights[at]! * this.strength(sense, nodes[at]!);
      return sum;
    });
  }

  /** The chance of each sense, given the evidence. They add up to 1. */
  chances(evidence: number[]): number[] {
    const scores = evidence.map((weight, sense) => weight + this.#priors[sense]!);
    const best = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - best));
    const total = odds.reduce((sum, each) => sum + each, 0);
    return odds.map((each) => each / total);
  }
}
