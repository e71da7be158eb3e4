import { LRUCache } from "lru-cache";
import { readValue } from "./value.ts";

const FOOTNOTES = /\[[^\]]{1,8}\]|[⁰¹²³⁴-⁹]/g;

/** A label without what varies between two spellings of it: case, accents, punctuation, footnote marks and "&". */
export function labelKey(label: string): string {
  const words = label
    .replace(FOOTNOTES, " ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .toLowerCase()
    .replaceAll("&", " and ")
    .match(/[\p{L}\p{M}\p{N}]+[+#]*|[%\p{Sc}]/gu);
  return words?.join(" ") ?? label.trim();
}

const FILLER = new Set(["the", "of", "and", "in", "to", "at", "for"]);

const wordsOf = (key: string): string[] =>
  key
    .split(" ")
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));

/** How far a label on the page is from the wanted one. */
export const DISTANCE = { same: 0, bracketed: 1, longer: 2, shorter: 3, related: 4, unrelated: 5 };

export const isNumeric = (text: string): boolean => /\p{Nd}/u.test(text) && readValue(text).number !== null;

interface Label {
  key: string;
  words: string[];
  /** The keys of what stands outside its brackets and inside each. */
  parts: string[];
}

const BRACKETS = /\([^()]*\)/g;

function parseLabel(text: string): Label {
  const key = labelKey(text);
  const bracketed = text.includes("(") ? [text.replace(BRACKETS, " "), ...(text.match(BRACKETS) ?? [])] : [];
  return { key, words: wordsOf(key), parts: bracketed.map(labelKey) };
}

function distanceBetween(wanted: Label, { key, words, parts }: Label): number {
  if (key === wanted.key) return DISTANCE.same;
  if (parts.includes(wanted.key)) return DISTANCE.bracketed;
  let shared = 0;
  for (const word of wanted.words) if (words.includes(word)) shared++;
  if (shared === 0) return DISTANCE.unrelated;
  if (shared === wanted.words.length) return DISTANCE.longer;
  return shared > 1 && shared === words.length ? DISTANCE.shorter : DISTANCE.related;
}

/** A watch may look for a hundred rows in one table, and looks again at each check. */
const parsed = new LRUCache<string, Label>({
  maxSize: 500_000,
  sizeCalculation: (_, text) => text.length + 10,
  memoMethod: (text) => parseLabel(text),
});

/** Measures labels against a wanted one, in any of its spellings. */
export function labelMatcher(spellings: string[]): (label: string) => number {
  const wanted = spellings.map(parseLabel);
  return (text) => {
    const label = parsed.memo(text);
    return wanted.reduce((least, one) => Math.min(least, distanceBetween(one, label)), DISTANCE.unrelated);
  };
}
