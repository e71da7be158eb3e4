import { nodeOfWord, wordGraph } from "../lexicon/graph.ts";
import type { Sense } from "../lexicon/senses.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { type Context, contextAround } from "./context.ts";
import { evidenceOfLikeness, type Likeness } from "./likeness.ts";
import type { Meaning } from "./meaning.ts";
import { clearlyBeats, SenseScorer } from "./sense-scorer.ts";

/** What a text says about which sense of a term it means. */
export interface Verdict {
  /** The chance that it is a wanted one. */
  match: number;
  /** It clearly speaks for an unwanted one. No evidence either way is not enough. */
  contradicted: boolean;
  /** The words leave no doubt which sense it is, whichever is wanted. */
  certain: boolean;
  /** The sense whose gloss the context is most like, if that weighed enough to show. */
  alike?: Pick<CueWord, "sense" | "supports">;
  /** The words that weighed most, for a wanted sense or for its rival. */
  cues(): CueWord[];
}

export interface CueWord {
  place: number;
  sense: Sense;
  supports: boolean;
  weight: number;
}

/** A word that tips the balance by less is not worth showing. */
const LEAST_CUE = 0.4;

/** The sentence model all but never overturns a sense that the words give this chance. */
const CERTAIN = 0.99;

const strongest = (senses: number[], evidence: number[]): number =>
  senses.reduce((best, sense) => (evidence[sense]! > evidence[best]! ? sense : best));

/** Tells the wanted senses of a term, which must have rivals, from the others. */
export class Disambiguator {
  readonly #scorer: SenseScorer;
  readonly #wanted: number[];
  readonly #rivals: number[];
  readonly #spared: Set<number>;

  /** `own` are the words of the user's other terms, which never count against this one. */
  constructor({ term, senses, wanted }: Meaning, own: readonly Word[] = []) {
    this.#scorer = new SenseScorer(senses, wordsOf(term).at(-1)!);
    this.#wanted = [...senses.keys()].filter((at) => wanted.has(senses[at]!));
    this.#rivals = [...senses.keys()].filter((at) => !wanted.has(senses[at]!));
    const most = (among: number[], node: number): number =>
      Math.max(...among.map((at) => this.#scorer.strength(at, node)));
    const nodes = own.map(({ hash }) => nodeOfWord(wordGraph(), hash)).filter((node) => node >= 0);
    this.#spared = new Set(nodes.filter((node) => most(this.#rivals, node) > most(this.#wanted, node)));
  }

  /** `mentions` are the places of the term in `words`. */
  disambiguate(words: readonly Word[], mentions: readonly number[], likeness?: Likeness): Verdict {
    const context = contextAround(words, mentions);
    if (this.#spared.size > 0) {
      context.weights = context.weights.map((weight, at) => (this.#spared.has(context.nodes[at]!) ? 0 : weight));
    }
    const alike = likeness && evidenceOfLikeness(likeness, Math.max(0, context.nodes.length - 1));
    const evidence = this.#scorer.evidence(context, alike);
    const chances = this.#scorer.chances(evidence);
    const [wanted, rival] = [strongest(this.#wanted, evidence), strongest(this.#rivals, evidence)];
    const lead = alike ? alike[wanted]! - alike[rival]! : 0;
    return {
      match: Math.min(
        1,
        this.#wanted.reduce((sum, sense) => sum + chances[sense]!, 0),
      ),
      contradicted: clearlyBeats(evidence[rival]!, evidence[wanted]!),
      certain: Math.max(...chances) >= CERTAIN,
      alike:
        Math.abs(lead) < LEAST_CUE
          ? undefined
          : { sense: this.#scorer.senses[lead > 0 ? wanted : rival]!, supports: lead > 0 },
      cues: () => this.#cues(context, wanted, rival),
    };
  }

  #cues({ nodes, places, weights }: Context, wanted: number, rival: number): CueWord[] {
    const cues: CueWord[] = [];
    nodes.forEach((node, at) => {
      const lead = weights[at]! * (this.#scorer.strength(wanted, node) - this.#scorer.strength(rival, node));
      if (Math.abs(lead) < LEAST_CUE) return;
      const sense = this.#scorer.senses[lead > 0 ? wanted : rival]!;
      cues.push({ place: places[at]!, sense, supports: lead > 0, weight: Math.abs(lead) });
    });
    return cues.sort((a, b) => b.weight - a.weight);
  }
}
