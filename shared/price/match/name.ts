import { tokensOf } from "../read/names.ts";
import { QUANTITY, type Quantity, quantityOf } from "./quantity.ts";

/** A word of a product's name, a model code such as WH-1000XM5, or a number with its unit. */
export interface Term {
  /** As it was written, in lower case. */
  written: string;
  /** Its runs of letters and of digits. */
  parts: string[];
  /** The parts joined, since shops punctuate a code as they please. */
  text: string;
  kind: "word" | "number" | "code" | "quantity";
  quantity?: Quantity;
  /** Commas, brackets and dashes divide a name into phrases, counted from 0. */
  phrase: number;
  /** It is the first after the name's first colon. */
  followsColon?: boolean;
  /** A long word with a capital inside, such as DualSense, which is some product's name. */
  isCoined?: boolean;
}

const MAX_TERMS = 60;
const TERM = new RegExp(
  `${QUANTITY}|[,(|:;]|\\s[-–—+]\\s|[\\p{L}\\p{N}]+(?:(?:[-/]|(?<=\\d)\\.(?=\\d))[\\p{L}\\p{N}]+)*`,
  "gu",
);

const normalised = (name: string): string =>
  name
    .replace(/[™®©]/g, " ")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/(?<=\p{L})['’](?=\p{L})/gu, "")
    .replace(/(?<=\w)\+(?!\w)/g, " plus")
    .replace(/(?<=\b[1-9]\d{0,2})[.,](?=\d00(?!\d))/g, "")
    .replace(/(?<=\d),(?=\d)/g, ".")
    .replace(/\b(\d+)(?:st|nd|rd|th)\b/g, "$1")
    .replace(/\b(?:pack|set|box) of (\d+)/g, "$1 pack")
    .replace(/\b(\d+)( ?)[x×]\2(?=[\d.]+ ?(?:[mc]?l|k?g)\b)/g, "$1 pack ")
    .replace(/(?<=[gt]b)[/+](?=\d)/g, " ")
    .replace("pre-owned", "preowned");

function termOf(written: string, phrase: number, quantity?: Quantity): Term {
  const parts = tokensOf(written);
  const text = parts.join("");
  const kind = quantity ? "quantity" : /^\d+$/.test(text) ? "number" : /\d/.test(text) ? "code" : "word";
  return { written, parts, text, kind, quantity, phrase };
}

/** A hyphen holds a code together, but not two words, nor a count and its noun. */
const isCompound = (written: string): boolean => !/\d/.test(written) || /^[\d.]+-\p{L}{4,}$/u.test(written);

export function termsOf(name: string): Term[] {
  const terms: Term[] = [];
  const coined = new Set(name.match(/(?<!\p{L})\p{L}{2,20}\p{Ll}\p{Lu}\p{Ll}{2,}/gu)?.map(normalised));
  let phrase = 0;
  let colon: number | undefined;
  for (const [written, ...groups] of normalised(name).matchAll(TERM)) {
    const quantity = quantityOf(groups);
    if (written === ":") colon ??= terms.length;
    if (!/[\p{L}\p{N}]/u.test(written)) phrase++;
    else if (quantity || !isCompound(written)) terms.push(termOf(written, phrase, quantity));
    else terms.push(...written.split(/[-/]/).map((word) => termOf(word, phrase)));
  }
  return terms
    .slice(0, MAX_TERMS)
    .map((term, at) => ({ ...term, followsColon: at === colon, isCoined: coined.has(term.written) }));
}

export const isModel = ({ kind }: Term): boolean => kind === "code" || kind === "number";

export const singular = (text: string): string =>
  text.replace(/(?<=\p{L}{3})ies$/u, "y").replace(/(?<=\p{L}{3})s$/u, "");

export const writtenOf = (terms: Term[]): string => terms.map(({ written }) => written).join(" ");

/** A name of up to this many terms was typed by someone who meant each of them. A longer one is a shop's title. */
const TYPED_TERMS = 4;

export const isTyped = (terms: Term[]): boolean => terms.length <= TYPED_TERMS;
