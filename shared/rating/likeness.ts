import { LRUCache } from "lru-cache";
import type { Sense } from "../lexicon/senses.ts";
import { synsetOf } from "../lexicon/synset.ts";
import type { SentenceModel } from "../ports/model.ts";
import { dot } from "../text/vector.ts";

/** For each sense of a term, how alike its gloss and some context are to the sentence model. */
export type Likeness = number[];

/** Likenesses by term. */
export type Likenesses = ReadonlyMap<string, Likeness>;

/** The texts in which terms stand, by term. */
export type Contexts = ReadonlyMap<string, string>;

/** So many of a query's terms are put to the model, since each costs a run of it for every page. */
export const MOST_COMPARED = 3;

/** The middle of the weights, 8 to 18, that did best on the training split of the senses evaluation. */
const LIKENESS_WEIGHT = 13;
/** A context of fewer informative words than this is like a gloss mostly by chance, so its likeness counts for less. */
const FULL_CONTEXT = 6;

/** In the units of the words' evidence. The least alike sense gets none, so likeness never counts against a sense. */
export function evidenceOfLikeness(likeness: Likeness, informativeWords = FULL_CONTEXT): number[] {
  const weight = LIKENESS_WEIGHT * Math.min(1, informativeWords / FULL_CONTEXT);
  const least = Math.min(...likeness);
  return likeness.map((each) => weight * (each - least));
}

const glosses = new LRUCache<string, Float32Array>({ max: 5000 });

/** A vector for each sense, from its names and gloss. Its examples and its neighbours' glosses added nothing. */
export async function vectorsOfSenses(model: SentenceModel, senses: readonly Sense[]): Promise<Float32Array[]> {
  const vectorOf = async ({ synset }: Sense): Promise<Float32Array> => {
    const { words, gloss } = synsetOf(synset);
    const key = `${model.id} ${synset}`;
    const vector = glosses.get(key) ?? (await model.embed([`${words.join(", ")}: ${gloss}`]))[0]!;
    glosses.set(key, vector);
    return vector;
  };
  return Promise.all(senses.map(vectorOf));
}

/** Compares the contexts of each text with the senses of their terms. */
export async function likenessesOf(
  model: SentenceModel,
  meanings: readonly { term: string; senses: Sense[] }[],
  texts: Contexts[],
): Promise<Likenesses[]> {
  const asked = new Set(texts.flatMap((contexts) => [...contexts.keys()]));
  const senses = new Map<string, Float32Array[]>();
  for (const meaning of meanings) {
    if (asked.has(meaning.term)) senses.set(meaning.term, await vectorsOfSenses(model, meaning.senses));
  }
  const distinct = [...new Set(texts.flatMap((contexts) => [...contexts.values()]))];
  const vectors = new Map((await model.embed(distinct)).map((vector, at) => [distinct[at]!, vector]));
  const compare = ([term, context]: [string, string]): [string, Likeness] => [
    term,
    senses.get(term)!.map((sense) => dot(sense, vectors.get(context)!)),
  ];
  return texts.map((contexts) => new Map([...contexts].map(compare)));
}
