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

export interface ScannedWord extends Word {
  /** Below `REMEMBERED_WORDS`, for tables by word. In time another word takes it over. */
  readonly slot: number;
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

function describe(spelling: string, slot: number): ScannedWord {
  const folded = fold(spelling) || spelling;
  const term = /^[a-z]+$/.test(folded) ? stem(folded) : folded;
  let hash = 0;
  for (let i = 0; i < term.length; i++) hash = Math.imul(hash ^ term.charCodeAt(i), 0x01000193) + 1;
  return { folded, term, hash: mixBits(hash), isStopWord: STOP_WORDS.has(folded), slot };
}

/** A spelling seen before costs no allocation and no stemming. When this many are known, all are forgotten. */
export const REMEMBERED_WORDS = 1 << 18;
const remembered: ScannedWord[] = [];

// Nearly every word is a few ASCII letters or digits. At six bits each they fit three integers, which key a hash
// table whose rows end with the word's slot. One row is all the memory that a look-up touches.
const MOST_PACKED = 15;
const ROW_MASK = 2 * REMEMBERED_WORDS - 1;
const packedWords = new Int32Array(4 * (ROW_MASK + 1));
const otherWords = new Map<string, ScannedWord>();
/** From 1 to 36 for an ASCII digit or letter of either case, else 0. */
const SIX_BITS = Uint8Array.from({ length: 128 }, (_, code) => Number.parseInt(String.fromCharCode(code), 36) + 1);

function remember(slice: string): ScannedWord {
  // V8 keeps a long slice as a view, which would pin the whole page in memory.
  const spelling = slice.length < 13 ? slice : Buffer.from(slice).toString();
  const word = describe(spelling, remembered.length);
  remembered.push(word);
  return word;
}

function forgetIfFull(): void {
  if (remembered.length < REMEMBERED_WORDS) return;
  remembered.length = 0;
  packedWords.fill(0);
  otherWords.clear();
}

function packedWord(text: string, start: number, end: number, a: number, b: number, c: number): ScannedWord {
  forgetIfFull();
  for (let row = mixBits(a + Math.imul(b, 0x9e3779b1) + Math.imul(c, 0x7feb352d)); ; row++) {
    const at = 4 * (row & ROW_MASK);
    if (packedWords[at] === a && packedWords[at + 1] === b && packedWords[at + 2] === c) {
      return remembered[packedWords[at + 3]!]!;
    }
    if (packedWords[at] !== 0) continue;
    packedWords[at] = a;
    packedWords[at + 1] = b;
    packedWords[at + 2] = c;
    packedWords[at + 3] = remembered.length;
    return remember(text.slice(start, end));
  }
}

function otherWord(text: string, start: number, end: number): ScannedWord {
  const slice = text.slice(start, Math.min(end, start + MAX_WORD_LENGTH));
  let word = otherWords.get(slice);
  if (!word) {
    forgetIfFull();
    word = remember(slice);
    otherWords.set(Buffer.from(slice).toString(), word);
  }
  return word;
}

/** "C++" and "C#" are words of their own, unlike the "a" of "a+b". */
function signsAfter(text: string, at: number): number {
  const length = text.startsWith("++", at) ? 2 : text[at] === "#" ? 1 : 0;
  return at + length < text.length && classAt(text, at + length) === LETTER && !/\d/.test(text[at + length]!)
    ? 0
    : length;
}

type Visit = (word: ScannedWord, start: number, end: number) => void;

/** `skipped` marks, by their six bits, the initials of words that need not be visited. */
function scan(text: string, visit: Visit, skipped: Uint8Array | undefined): void {
  const length = text.length;
  for (let at = 0; at < length; ) {
    const start = at;
    let a = 0;
    let b = 0;
    let c = 0;
    let code = 0;
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      const bits = code < 128 ? SIX_BITS[code]! : 0;
      if (bits === 0) break;
      c = ((c << 6) | (b >> 24)) & 0x3fffffff;
      b = ((b << 6) | (a >> 24)) & 0x3fffffff;
      a = ((a << 6) | bits) & 0x3fffffff;
    }
    const packedEnd = at;
    if (code >= 128) {
      if (at === start && classAt(text, at) === IDEOGRAPH) at++;
      else while (at < length && classAt(text, at) === LETTER) at++;
    }
    if (at === start) {
      at++;
      continue;
    }
    if (at - start === 1 && text.charCodeAt(start) > 64 && classAt(text, start) === LETTER) at += signsAfter(text, at);
    if (at > packedEnd || at - start > MOST_PACKED) visit(otherWord(text, start, at), start, at);
    else if (!skipped?.[SIX_BITS[text.charCodeAt(start)]!]) visit(packedWord(text, start, at, a, b, c), start, at);
  }
}

/** Calls `visit` for each word of `text`, in order. Every part of Vortal splits text this way. */
export const scanWords = (text: string, visit: Visit): void => scan(text, visit, undefined);

/** Calls `visit` for each word whose term is one of `terms`. Most words are ruled out by their first letter. */
export function findWords(text: string, terms: ReadonlySet<string>, visit: Visit): void {
  const skipped = new Uint8Array(37).fill(1);
  for (const term of terms) skipped[SIX_BITS[term.charCodeAt(0)] ?? 0] = 0;
  scan(text, (word, start, end) => terms.has(word.term) && visit(word, start, end), skipped);
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  scanWords(text, (word) => words.push(word));
  return words;
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.term);
}
