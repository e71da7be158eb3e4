import { commonnessOf, type Sense, senseByKey, sensesOf } from "../lexicon/senses.ts";
import { Refusal } from "../text/refusal.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { contextOfTerms } from "./context.ts";
import { evidenceOfLikeness, type Likeness } from "./likeness.ts";
import { clearlyBeats, SenseScorer } from "./sense-scorer.ts";

/** `only`: it has one sense. `any`: nothing says which is meant, so all count. `literal`: only its own words do. */
export const ORIGINS = ["given", "inferred", "only", "any", "literal"] as const;

/** What a term of a query or topic is taken to mean. */
export interface Meaning {
  term: string;
  origin: (typeof ORIGINS)[number];
  senses: Sense[];
  /** Each with how surely it is meant, the surest having 1. */
  wanted: Map<Sense, number>;
}

export const LITERAL = "literal";

/** A sense stays wanted while it has this share of the best one's chance, whatever the evidence against it. */
const STILL_LIKELY = 0.15;

/** The sense that a key or a number names. A synonym's key does as well as the term's own. */
export function findSense(senses: Sense[], choice: string): Sense | undefined {
  if (/^\d+$/.test(choice)) return senses[Number(choice) - 1];
  const synset = senseByKey(choice)?.synset;
  return senses.find((sense) => sense.synset === synset);
}

function bySureness(weights: [Sense, number][]): Meaning["wanted"] {
  const surest = Math.max(...weights.map(([, weight]) => weight));
  return new Map(weights.map(([sense, weight]) => [sense, weight / surest]));
}

/** A term in the senses that the user chose, if any. Throws a `Refusal` for a choice that is not one of them. */
export function meaningOf(term: string, choices: readonly string[] = []): Meaning {
  const senses = sensesOf(term);
  const literal = choices.some((choice) => choice.toLowerCase() === LITERAL);
  if (literal && choices.length > 1) throw new Refusal(`"${term}" is either literal or has senses, not both.`);
  if (literal || (choices.length === 0 && senses.length === 0))
    return { term, origin: "literal", senses, wanted: new Map() };
  if (choices.length === 0) {
    const wanted = bySureness(senses.map((sense) => [sense, commonnessOf(sense)]));
    return { term, origin: senses.length === 1 ? "only" : "any", senses, wanted };
  }
  const chosen = choices.map((choice): [Sense, number] => {
    const sense = findSense(senses, choice);
    if (sense) return [sense, 1];
    const fix =
      senses.length > 0
        ? `See its senses with: vortal senses "${term}"`
        : "WordNet lacks it, so it can only be literal.";
    throw new Refusal(`${choice} is not a sense of "${term}". ${fix}`);
  });
  return { term, origin: "given", senses, wanted: new Map(chosen) };
}

export const isAmbiguousNoun = ({ origin, senses }: Meaning): boolean => origin === "any" && senses[0]!.pos === "noun";

/** Narrows an ambiguous noun with no chosen sense by dropping those that the other terms clearly speak against. */
export function inferMeaning(meaning: Meaning, others: readonly Word[], likeness?: Likeness): Meaning {
  const { term, senses } = meaning;
  if (!isAmbiguousNoun(meaning)) return meaning;
  const own = wordsOf(term);
  const context = contextOfTerms(others.filter((word) => !own.some(({ hash }) => hash === word.hash)));
  if (context.nodes.length === 0) return meaning;
  const scorer = new SenseScorer(senses, own.at(-1)!);
  const evidence = scorer.evidence(context, likeness && evidenceOfLikeness(likeness, context.nodes.length));
  const chances = scorer.chances(evidence);
  const [strongest, likeliest] = [Math.max(...evidence), Math.max(...chances)];
  const wanted = senses.flatMap((sense, at): [Sense, number][] =>
    chances[at]! >= STILL_LIKELY * likeliest || !clearlyBeats(strongest, evidence[at]!) ? [[sense, chances[at]!]] : [],
  );
  if (wanted.length === senses.length) return meaning;
  return { term, origin: "inferred", senses, wanted: bySureness(wanted) };
}

/** Some sense of the term is unwanted, so a text can hold the term and still not mean it. */
export const hasRivals = ({ senses, wanted }: Meaning): boolean => wanted.size > 0 && wanted.size < senses.length;
