import { nodeOfWord, wordGraph } from "../lexicon/graph.ts";
import type { Sense } from "../lexicon/senses.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { Contest, clearlyBeats } from "./contest.ts";
import { type Context, contextAround } from "./context.ts";
import type { Meaning } from "./meaning.ts";

/** What a text says about which sense of a term it means. */
export interface Verdict {
  /** The chance that it is a wanted one. */
  match: number;
  /** It clearly speaks for an unwanted one. No evidence either way is not enough. */
  contradicted: boolean;
  /** The words that weighed most, for a wanted sense or for its rival. */
  clues(): Clue[];
}

export interface Clue {
  place: number;
  sense: Sense;
  supports: boolean;
  weight: number;
}

/** A word that tips the balance by less is not worth showing. */
const LEAST_CLUE = 0.4;

const strongest = (senses: number[], evidence: number[]): number =>
  senses.reduce((best, sense) => (evidence[sense]! > evidence[best]! ? sense : best));

/** Tells the wanted senses of a term, which must have rivals, from the others. */
export class Judge {
  readonly #contest: Contest;
  readonly #wanted: number[];
  readonly #rivals: number[];
  readonly #spared: Set<number>;

  /** `own` are the words of the user's other terms, which never count against this one. */
  constructor({ term, senses, wanted }: Meaning, own: readonly Word[] = []) {
    this.#contest = new Contest(senses, wordsOf(term).at(-1)!);
    this.#wanted = [...senses.keys()].filter((at) => wanted.has(senses[at]!));
    this.#rivals = [...senses.keys()].filter((at) => !wanted.has(senses[at]!));
    const most = (among: number[], node: number): number =>
      Math.max(...among.map((at) => this.#contest.strength(at, node)));
    const nodes = own.map(({ hash }) => nodeOfWord(wordGraph(), hash)).filter((node) => node >= 0);
    this.#spared = new Set(nodes.filter((node) => most(this.#rivals, node) > most(this.#wanted, node)));
  }

  /** `mentions` are the places of the term in `words`. */
  judge(words: readonly Word[], mentions: readonly number[]): Verdict {
    const context = contextAround(words, mentions);
    if (this.#spared.size > 0) {
      context.weights = context.weights.map((weight, at) => (this.#spared.has(context.nodes[at]!) ? 0 : weight));
    }
    const evidence = this.#contest.evidence(context);
    const chances = this.#contest.chances(evidence);
    const [wanted, rival] = [strongest(this.#wanted, evidence), strongest(this.#rivals, evidence)];
    return {
      match: Math.min(
        1,
        this.#wanted.reduce((sum, sense) => sum + chances[sense]!, 0),
      ),
      contradicted: clearlyBeats(evidence[rival]!, evidence[wanted]!),
      clues: () => this.#clues(context, wanted, rival),
    };
  }

  #clues({ nodes, places, weights }: Context, wanted: number, rival: number): Clue[] {
    const clues: Clue[] = [];
    nodes.forEach((node, at) => {
      const lead = weights[at]! * (this.#contest.strength(wanted, node) - this.#contest.strength(rival, node));
      if (Math.abs(lead) < LEAST_CLUE) return;
      const sense = this.#contest.senses[lead > 0 ? wanted : rival]!;
      clues.push({ place: places[at]!, sense, supports: lead > 0, weight: Math.abs(lead) });
    });
    return clues.sort((a, b) => b.weight - a.weight);
  }
}
