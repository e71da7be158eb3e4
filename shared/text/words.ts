import { stem } from "porter2";
import { mixBits } from "./hash.ts";
import { STOP_WORDS } from "./stop-words.ts";

export interface Word {
  /** In lower case and without accents. */
  readonly folded: string;
  /** The stem: what is indexed and matched. */
  readonly term: string;
  /** 32 bits of the term. */
  readonly hash: number;
  readonly isStopWord: boolean;
}

/** Longer runs are encoded data, not words; only their start is kept. */
const MAX_WORD_LENGTH = 64;

const [UNKNOWN, SEPARATOR, LETTER, IDEOGRAPH] = [0, 1, 2, 3];
const classes = new Uint8Array(0x10000);

/** Scripts that run words together give one word a character, and a query finds their words as phrases. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;

export const hasUnspaced = (text: string): boolean => UNSPACED.test(text);

function classify(code: number): number {
  const char = String.fromCharCode(code);
  const inWord = /[\p{L}\p{N}\p{M}\u00ad]/u.test(char);
  classes[code] = !inWord ? SEPARATOR : UNSPACED.test(char) ? IDEOGRAPH : LETTER;
  return classes[code]!;
}

function classAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  const known = classes[code]!;
  return known === UNKNOWN ? classify(code) : known;
}

const UNDECOMPOSED: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Text in lower case and without accents. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\u00ad/g, "")
    .replace(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter]!)
    .normalize("NFC");
}

function describe(spelling: string): Word {
  const folded = fold(spelling) || spelling;
  const term = /^[a-z]+$/.test(folded) ? stem(folded) : folded;
  let hash = 0;
  for (let i = 0; i < term.length; i++) hash = Math.imul(hash ^ term.charCodeAt(i), 0x01000193) + 1;
  return { folded, term, hash: mixBits(hash), isStopWord: STOP_WORDS.has(folded) };
}

// A direct-mapped cache: a spelling seen before costs no allocation and no stemming, and memory stays fixed.
const CACHE_BITS = 17;
const spellings: string[] = new Array(1 << CACHE_BITS).fill("");
const described: Word[] = new Array(1 << CACHE_BITS).fill(describe(""));

function wordAt(text: string, start: number, end: number, hash: number): Word {
  const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - CACHE_BITS);
  const length = Math.min(end - start, MAX_WORD_LENGTH);
  const cached = spellings[slot]!;
  if (cached.length === length) {
    let same = 0;
    while (same < length && cached.charCodeAt(same) === text.charCodeAt(start + same)) same++;
    if (same === length) return described[slot]!;
  }
  const slice = text.slice(start, start + length);
  // V8 keeps a long slice as a view, which would pin the whole page in memory.
  const spelling = length < 13 ? slice : Buffer.from(slice).toString();
  spellings[slot] = spelling;
  described[slot] = describe(spelling);
  return described[slot];
}

/** "C++" and "C#" are words of their own, unlike the "a" of "a+b". */
function signsAfter(text: string, at: number): number {
  const length = text.startsWith("++", at) ? 2 : text[at] === "#" ? 1 : 0;
  return at + length < text.length && classAt(text, at + length) === LETTER && !/\d/.test(text[at + length]!)
    ? 0
    : length;
}

/** Calls `visit` for each word of `text`, in order. Every part of Vortal splits text this way. */
export function scanWords(text: string, visit: (word: Word, start: number, end: number) => void): void {
  const length = text.length;
  for (let at = 0; at < length; ) {
    const kind = classAt(text, at);
    const start = at++;
    if (kind === SEPARATOR) continue;
    let hash = text.charCodeAt(start);
    if (kind === LETTER) {
      for (; at < length && classAt(text, at) === LETTER; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
      if (at - start === 1 && hash > 64) at += signsAfter(text, at);
    }
    visit(wordAt(text, start, at, hash), start, at);
  }
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  scanWords(text, (word) => words.push(word));
  return words;
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.term);
}
