import { unescape as decodeLeniently } from "node:querystring";
import { hashText } from "../../text/hash.ts";
import { siteOf } from "../../text/url.ts";
import { type Word, wordsOf } from "../../text/words.ts";

/** What an address answers in place of its page, in a form that is alike for all the addresses of one outage. */
export interface Symptom {
  /** `final` is what the site says is for good: a 404, a 410 or a permanent redirect. */
  kind: "final" | "redirect" | "page";
  /** The `titleKeyOf` the page that it shows, or a hash of whatever else it answers. */
  title: number;
  /** The `sketchOf` that page. */
  sketch: number[];
  digest?: string;
  /** Set if both the title and most words are new: a hash of the page that they replace, without its tokens. */
  replaces?: number;
}

/** Enough to estimate an overlap within a tenth or so. */
const SKETCH_WORDS = 32;
/** Two showings of one short page still share this much when a word or two is a token that was not recognised. */
const ALIKE = 0.6;

/** Under different titles, which may hold a counter, it takes a longer text and more of it. */
const RETITLED = { words: 8, overlap: 0.8 };

const PATH_OR_TOKEN = /[!-~]*\/[!-~]*|(?=[!-~]*\d)[!-~]{5,}/g;
/** It holds a digit, and is not a numbered name such as "mp3". */
const TOKEN = /^(?!\p{L}{2,}\d{1,4}$).*\d/u;
const LONGEST_TITLE = 200;

/** The same for the titles of one site that differ only in a path or a token. */
export const titleKeyOf = (url: string, title: string): number =>
  hashText(`${siteOf(url)} ${title.slice(0, LONGEST_TITLE).replace(PATH_OR_TOKEN, "")}`);

/** The least hashes of a page's words, without numbers, tokens and the words of the address that was asked for. */
export function sketchOf(url: string, text: string): number[] {
  const echoed = new Set(wordsOf(`${url} ${decodeLeniently(url)}`).map(({ hash }) => hash));
  const isOwn = ({ hash, folded }: Word): boolean => !echoed.has(hash) && !TOKEN.test(folded);
  const hashes = [...new Set(wordsOf(text))].filter(isOwn).map(({ hash }) => hash >>> 0);
  return [...new Set(hashes)].sort((a, b) => a - b).slice(0, SKETCH_WORDS);
}

/** The share of the longer sketch that the other has too. */
function overlap(a: number[], b: number[]): number {
  return a.length + b.length === 0 ? 1 : a.filter((hash) => b.includes(hash)).length / Math.max(a.length, b.length);
}

export const areAlike = (a: number[], b: number[]): boolean => overlap(a, b) >= ALIKE;

export function isSameSymptom(a: Symptom, b: Symptom): boolean {
  if (a.title === b.title) return (a.digest !== undefined && a.digest === b.digest) || areAlike(a.sketch, b.sketch);
  if (!a.replaces || !b.replaces || a.replaces === b.replaces) return false;
  return a.sketch.length >= RETITLED.words && overlap(a.sketch, b.sketch) >= RETITLED.overlap;
}
