import * as z from "zod";
import { sensesOf } from "../lexicon/senses.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { listSchema } from "../text/schema.ts";
import { scanWords, termsOf, wordsOf } from "../text/words.ts";
import { describeMeaning, type MeaningDescription } from "./describe.ts";
import { type Likenesses, likenessesOf, MOST_COMPARED } from "./likeness.ts";
import { findSense, inferMeaning, isAmbiguousNoun, LITERAL, type Meaning, meaningOf } from "./meaning.ts";

/** Table I of the paper: what stands for a term besides its exact words. */
export const RELATION_SETS = {
  wba1: [],
  wba2: ["synonym"],
  wba3: ["synonym", "hyponym"],
  wba4: ["synonym", "hyponym", "hypernym"],
} as const;

const MAX_TERMS = 40;
const MAX_PHRASE_WORDS = 4;

const weight = z.number("must be a number").min(0);

export const querySchema = z.object({
  query: z.string("is required").trim().min(1, "is required").max(1000),
  senses: listSchema(z.string().trim().max(200), 100).describe(
    'Sense keys, numbers or "literal". With several terms, name the term: "battery=2".',
  ),
  relations: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["wba1", "wba2", "wba3", "wba4"]))
    .default("wba4"),
  weights: z
    .tuple([weight, weight, weight], "takes three numbers, such as 0.34, 0.33, 0.33")
    .refine((weights) => weights.some((each) => each > 0), "cannot all be 0")
    .default([0.34, 0.33, 0.33])
    .describe("Of ontological relations, frequency and nearness. They are scaled to add up to 1."),
});
export type Query = z.output<typeof querySchema>;

interface Choice {
  /** As the user named it, if they did. */
  term?: string;
  sense: string;
}

function parseChoice(text: string): Choice {
  const [, term, sense] = /^(?:(.+?)\s*=\s*)?(.*)$/s.exec(text)!;
  return { term, sense: sense! };
}

const isKey = ({ sense }: Choice): boolean => sense.includes("%");

function names(choice: Choice, term: string): boolean {
  if (choice.term !== undefined) return termsOf(choice.term).join(" ") === termsOf(term).join(" ");
  return isKey(choice) && findSense(sensesOf(term), choice.sense) !== undefined;
}

/** Splits text into the longest nouns that WordNet knows, but not past a word that the user chose a sense for. */
function splitTerms(text: string, choices: Choice[]): string[] {
  const words: { start: number; end: number; isStopWord: boolean }[] = [];
  scanWords(text, ({ isStopWord }, start, end) => words.push({ start, end, isStopWord }));
  const phrase = (from: number, length: number): string =>
    text.slice(words[from]!.start, words[from + length - 1]!.end);
  const isChosen = (term: string): boolean => choices.some((choice) => names(choice, term));
  const holdsTogether = (from: number, length: number): boolean =>
    isChosen(phrase(from, length)) ||
    (!words[from]!.isStopWord &&
      sensesOf(phrase(from, length), "noun").length > 0 &&
      !Array.from({ length }, (_, at) => phrase(from + at, 1)).some(isChosen));
  const terms: string[] = [];
  for (let from = 0, length = 1; from < words.length; from += length) {
    length = Math.min(MAX_PHRASE_WORDS, words.length - from);
    while (length > 1 && !holdsTogether(from, length)) length--;
    if (!words[from]!.isStopWord || isChosen(phrase(from, length))) terms.push(phrase(from, length));
  }
  return terms;
}

/** Words in quotes are one term. So is a query of stop words alone, such as "can" or "The Who". */
function termsOfQuery(query: string, choices: Choice[]): string[] {
  const parts = query.split(/["“”]/).flatMap((part, at) => (at % 2 === 1 ? [part.trim()] : splitTerms(part, choices)));
  const terms = new Map<string, string>();
  for (const term of parts.length > 0 ? parts : [query]) terms.set(termsOf(term).join(" "), term);
  terms.delete("");
  if (terms.size === 0) throw new Refusal(`The query "${query}" has no word in it.`);
  if (terms.size > MAX_TERMS) throw new Refusal(`A query may have ${MAX_TERMS} terms, and this has ${terms.size}.`);
  return [...terms.values()];
}

/** The terms that a choice is for. A bare number needs there to be just one that it could be for. */
function termsChosen(choice: Choice, terms: string[]): string[] {
  const named = terms.filter((term) => names(choice, term));
  if (named.length > 0) return named;
  if (choice.term === undefined) {
    if (terms.length === 1 || choice.sense.toLowerCase() === LITERAL) return terms;
    const ambiguous = terms.filter((term) => sensesOf(term).length > 1);
    if (!isKey(choice) && ambiguous.length === 1) return ambiguous;
    if (!isKey(choice))
      throw new Refusal(
        `Say which term has sense ${choice.sense}, as in "${ambiguous[0] ?? terms[0]}=${choice.sense}".`,
      );
  }
  const fault = choice.term === undefined ? `${choice.sense} is not a sense of` : `"${choice.term}" is not`;
  throw new Refusal(`${fault} any of the query's terms: ${terms.join(", ")}.`);
}

export type Asked = Pick<Query, "query" | "senses">;

function meaningsGiven({ query, senses }: Asked): Meaning[] {
  const choices = senses.map(parseChoice);
  const terms = termsOfQuery(query, choices);
  const chosen = choices.map((choice) => ({ ...choice, terms: termsChosen(choice, terms) }));
  return terms.map((term) => {
    const own = chosen.filter((choice) => choice.terms.includes(term)).map(({ sense }) => sense);
    return meaningOf(term, own);
  });
}

/** The query's terms, each in the senses that were chosen for it or that the others suggest. */
export function meaningsOfQuery(asked: Asked, likenesses?: Likenesses): Meaning[] {
  const words = wordsOf(asked.query);
  return meaningsGiven(asked).map((meaning) => inferMeaning(meaning, words, likenesses?.get(meaning.term)));
}

/** How alike the senses of the first few ambiguous nouns are to the rest of the query. Undefined without the model. */
export async function likenessesOfQuery(platform: Platform, asked: Asked): Promise<Likenesses | undefined> {
  const meanings = meaningsGiven(asked);
  const nouns = meanings.filter(isAmbiguousNoun).slice(0, MOST_COMPARED);
  const model = meanings.length > 1 && nouns.length > 0 && (await platform.model());
  if (!model) return undefined;
  const restOf = (noun: Meaning): string => meanings.flatMap((other) => (other === noun ? [] : other.term)).join(" ");
  return (await likenessesOf(model, nouns, [new Map(nouns.map((noun) => [noun.term, restOf(noun)]))]))[0];
}

/** What `rate` takes each term of a query to mean. */
export async function describeQuery(platform: Platform, asked: Asked): Promise<MeaningDescription[]> {
  return meaningsOfQuery(asked, await likenessesOfQuery(platform, asked)).map(describeMeaning);
}
