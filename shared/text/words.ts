import { stem } from "porter2";
import { mixBits } from "./hash.ts";
import { STOP_WORDS } from "./stop-words.ts";

export interface Word {
  /** In lower case and without accents. */
  readonly folded: string;
  /** In lower case. */
  readonly spelling: string;
  /** The letters that folding changed, such as "ö" for "schön". */
  readonly accents: string;
  /** The English stem: what is indexed and matched, except in the languages of terms.ts. */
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

/** Raised or lowered digits after a number are cents, a note or a base: 68⁵⁰ is not 6850. */
const endsNumber = (text: string, at: number): boolean => /^\d[²³¹⁰⁴-⁹₀-₉]/.test(text.slice(at - 1, at + 1));

const UNDECOMPOSED: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  ٱ: "ا",
};

/** Accents; the vowel marks of Hebrew and Arabic, which most texts leave out; and what only stretches or breaks a word. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|(?=\p{M})[\u0591-\u06ed]|[\u00ad\u0640]/gu;

/** Text in lower case and without accents. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(/[ßæœøłđıςٱ]/g, (letter) => UNDECOMPOSED[letter]!)
    .normalize("NFC");
}

function describe(written: string): Word {
  const folded = fold(written) || written;
  const isPlain = !/[^ -~]/.test(written);
  const spelling = isPlain
    ? folded
    : written
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\u00ad\u0640]/g, "");
  const accents = isPlain ? "" : [...spelling].filter((letter) => fold(letter) !== letter).join("");
  const term = /^[a-z]+$/.test(folded) ? stem(folded) : folded;
  let hash = 0;
  for (let i = 0; i < term.length; i++) hash = Math.imul(hash ^ term.charCodeAt(i), 0x01000193) + 1;
  return { folded, spelling, accents, term, hash: mixBits(hash), isStopWord: STOP_WORDS.has(folded) };
}

// Nearly every word is a few ASCII letters or digits, which at six bits each fit three integers.
const MOST_PACKED = 15;
/** From 1 to 36 for an ASCII digit or letter of either case, else 0. */
export const SIX_BITS = Uint8Array.from(
  { length: 128 },
  (_, code) => Number.parseInt(String.fromCharCode(code), 36) + 1,
);

/**
 * V8 keeps a long slice as a view, which would pin the whole page in memory. It also gives a slice two bytes a letter
 * if any of its page needs them, and such strings are several times slower to sort and to put in lower case.
 */
export const detached = (slice: string): string => Buffer.from(slice).toString();

/** Numbers the spellings that it meets. One seen before costs no allocation and no stemming. */
export class WordTable {
  readonly words: Word[] = [];
  /** A hash table. A row is a packed spelling and its number, and is all the memory that a look-up touches. */
  #rows = new Int32Array(4 << 12);
  readonly #others = new Map<string, number>();

  numberOf({ text, start, end, isPacked, a, b, c }: WordScanner): number {
    if (!isPacked) return this.#numberOther(text.slice(start, Math.min(end, start + MAX_WORD_LENGTH)));
    const at = this.#rowOf(a, b, c);
    return this.#rows[at] === 0 ? this.#addPacked(text.slice(start, end), a, b, c) : this.#rows[at + 3]!;
  }

  /** Where the spelling's row starts, or the empty one that it would take. */
  #rowOf(a: number, b: number, c: number): number {
    const rows = this.#rows;
    for (let row = mixBits(a + Math.imul(b, 0x9e3779b1) + Math.imul(c, 0x7feb352d)); ; row++) {
      const at = (row << 2) & (rows.length - 1);
      if ((rows[at] === a && rows[at + 1] === b && rows[at + 2] === c) || rows[at] === 0) return at;
    }
  }

  #setRow(a: number, b: number, c: number, number: number): void {
    const at = this.#rowOf(a, b, c);
    this.#rows[at] = a;
    this.#rows[at + 1] = b;
    this.#rows[at + 2] = c;
    this.#rows[at + 3] = number;
  }

  #addPacked(spelling: string, a: number, b: number, c: number): number {
    const old = this.#rows;
    if ((this.words.length - this.#others.size) * 8 > old.length) {
      this.#rows = new Int32Array(old.length * 2);
      for (let at = 0; at < old.length; at += 4) {
        if (old[at] !== 0) this.#setRow(old[at]!, old[at + 1]!, old[at + 2]!, old[at + 3]!);
      }
    }
    this.#setRow(a, b, c, this.words.length);
    return this.words.push(describe(detached(spelling))) - 1;
  }

  #numberOther(slice: string): number {
    const known = this.#others.get(slice);
    if (known !== undefined) return known;
    const spelling = detached(slice);
    this.#others.set(spelling, this.words.length);
    return this.words.push(describe(spelling)) - 1;
  }
}

export const REMEMBERED_WORDS = 1 << 18;
let remembered = new WordTable();

/** The table that all share, until it is full and a new one takes its place. A caller may keep the one it got. */
export function wordTable(): WordTable {
  if (remembered.words.length > REMEMBERED_WORDS) remembered = new WordTable();
  return remembered;
}

/** "C++" and "C#" are words of their own, unlike the "a" of "a+b". */
function signsAfter(text: string, at: number): number {
  const length = text.startsWith("++", at) ? 2 : text[at] === "#" ? 1 : 0;
  return at + length < text.length && classAt(text, at + length) === LETTER && !/\d/.test(text[at + length]!)
    ? 0
    : length;
}

/** Steps through the words of a text. Every part of Vortal splits text this way. */
export class WordScanner {
  readonly text: string;
  start = 0;
  end = 0;
  /** Whether `a`, `b` and `c` hold the whole word. */
  isPacked = false;
  a = 0;
  b = 0;
  c = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Moves to the next word, if there is one. */
  next(): boolean {
    const { text } = this;
    const length = text.length;
    for (let at = this.end; at < length; at++) {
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
        else if (at === start || !endsNumber(text, at)) while (at < length && classAt(text, at) === LETTER) at++;
      }
      if (at === start) continue;
      if (at - start === 1 && text.charCodeAt(start) > 64 && classAt(text, start) === LETTER)
        at += signsAfter(text, at);
      this.start = start;
      this.end = at;
      this.isPacked = at === packedEnd && at - start <= MOST_PACKED;
      this.a = a;
      this.b = b;
      this.c = c;
      return true;
    }
    return false;
  }
}

export type Visit = (word: Word, start: number, end: number) => void;

/** Calls `visit` for each word of `text`, in order. */
export function scanWords(text: string, visit: Visit): void {
  const table = wordTable();
  for (const scanner = new WordScanner(text); scanner.next(); ) {
    visit(table.words[table.numberOf(scanner)]!, scanner.start, scanner.end);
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
