import type { Snapshot } from "../../index/snapshot.ts";
import { fold, scanWords, wordsOf } from "../../text/words.ts";
import { ONE_LIKELY_TYPO, ONE_TYPO, TWO_TYPOS, typoCost } from "./typos.ts";
import { findSpellings } from "./vocabulary.ts";

/** What a word that no page has may have been meant as. */
export interface Guess {
  text: string;
  /** Whether to search for it unasked, rather than only to offer it. */
  isSure: boolean;
  /** On a logarithmic scale. */
  odds: number;
}

const MOST_GUESSES = 4;
/** One more typo outweighs a word that is three thousand times as common. */
const COST_WEIGHT = 8;
/** A word that was left unfinished is as likely as one with a typo of this cost, if it has so many letters. */
const UNFINISHED_COST = 1.5;
const SHORTEST_UNFINISHED = 6;

/** The shorter a word, the more others are near it by chance. */
const offeredUpTo = (length: number): number => (length < 3 ? 0 : length < 6 ? ONE_TYPO : TWO_TYPOS);
const sureUpTo = (length: number): number =>
  length < 4 ? 0 : length < 5 ? ONE_LIKELY_TYPO : length < 9 ? ONE_TYPO : TWO_TYPOS;

const oddsOf = (count: number, cost: number): number => Math.log(count) - COST_WEIGHT * cost;

/** Another number makes another model or version, and is no typo. */
const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** A name keeps its own capitals. A word takes those of the letters that were typed right. */
function inCaseOf(typed: string, meant: string): string {
  const lower = typed.toLowerCase();
  if (typed === typed.toUpperCase() && typed !== lower) return meant.toUpperCase();
  if (meant !== meant.toLowerCase()) return meant;
  const shift = typed.length - meant.length;
  const letters = meant.split("").map((letter, at) => {
    if (lower.startsWith(meant.slice(0, at + 1))) return typed[at];
    return lower.endsWith(meant.slice(at)) ? typed[at + shift] : letter;
  });
  return letters.join("");
}

async function respellings(indexes: Snapshot[], typed: string): Promise<Guess[]> {
  const folded = fold(typed);
  const most = offeredUpTo(folded.length);
  const near = most > 0 ? await findSpellings(indexes, (meant) => typoCost(folded, meant, most) <= most) : [];
  return near
    .filter(({ text }) => digitsOf(text) === digitsOf(typed))
    .map(({ text, count }) => {
      const cost = typoCost(folded, fold(text), most);
      return { text: inCaseOf(typed, text), isSure: cost <= sureUpTo(folded.length), odds: oddsOf(count, cost) };
    })
    .sort((a, b) => b.odds - a.odds);
}

/** For a name that is only part of one that pages have, as "path.joni" is, or is too rare for the vocabulary. */
async function wordByWord(indexes: Snapshot[], name: string): Promise<Guess[]> {
  const parts: [start: number, end: number][] = [];
  scanWords(name, (_, start, end) => parts.push([start, end]));
  const guesses = await Promise.all(
    parts.map(async ([start, end]) => {
      const [best] = await respellings(indexes, name.slice(start, end));
      const text = name.slice(0, start) + best?.text + name.slice(end);
      return best && fold(text) !== fold(name) ? { ...best, text, odds: oddsOf(1, TWO_TYPOS) } : [];
    }),
  );
  return guesses.flat();
}

/** A typo is seldom a word itself. One who asks for "ferry" where no page has it does not mean "berry". */
async function isEnglish(typed: string): Promise<boolean> {
  return (await import("../../lexicon/senses.ts")).sensesOf(typed).length > 0;
}

/** Each word of a longer name would cost another pass over the vocabulary. */
const MOST_PARTS = 6;

/** The likeliest first. A query's last word is `open` to a longer ending, and more so while it is `being typed`. */
export async function guessesFor(
  indexes: Snapshot[],
  typed: string,
  ending: "closed" | "open" | "being typed",
): Promise<Guess[]> {
  const folded = fold(typed);
  const mayGoOn = ending !== "closed" && folded.length >= (ending === "open" ? SHORTEST_UNFINISHED : 2);
  const [longer] = mayGoOn ? await findSpellings(indexes, (meant) => meant.startsWith(folded)) : [];
  const unfinished = longer ? [{ text: `${typed}*`, isSure: true, odds: oddsOf(longer.count, UNFINISHED_COST) }] : [];
  const guesses = await respellings(indexes, typed);
  const parts = wordsOf(typed).length;
  if (guesses.length === 0 && parts > 1 && parts <= MOST_PARTS) guesses.push(...(await wordByWord(indexes, typed)));
  const first = ending === "being typed" ? unfinished.splice(0) : [];
  const all = [...guesses, ...unfinished].sort((a, b) => b.odds - a.odds).slice(0, MOST_GUESSES);
  const isMeant = parts === 1 && all.some(({ isSure }) => isSure) && (await isEnglish(typed));
  return [...first, ...(isMeant ? guesses.slice(0, MOST_GUESSES).map((guess) => ({ ...guess, isSure: false })) : all)];
}
