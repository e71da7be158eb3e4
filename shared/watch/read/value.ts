import { Decimal } from "decimal.js";
import { figuresIn } from "../../text/money.ts";
import { type DecimalMark, SEAM, withPlainDigits } from "../../text/number.ts";

/** What a cell, group or element holds. As in Algorithm 1, it is numeric or a string. */
export interface Value {
  text: string;
  /** A plain decimal, or null for a string. */
  number: string | null;
  /** What stands around the number, such as "$/day". */
  unit?: string;
}

const Exact = Decimal.clone({ precision: 60 });
export const decimal = (text: string | number): Decimal => new Exact(text);

const MAX_NUMERIC_LENGTH = 80;
const FOOTNOTES = /\[\w{1,3}\]|\[note \w+\]|[*†‡§]|(?<=\d.*)\((?:\d|[a-z])\)$/giu;
/** After a letter they are a power, as in "m²". */
const RAISED_FOOTNOTES = /(?<!\p{L})[⁰¹²³⁴-⁹]+/gu;
/** A sign, and at most a word and a currency: "WS ", "-US$", "approx. €". "Q3", "COVID-19" and "< 5" are strings. */
const PREFIX =
  /^(?!(?![A-Z]{3}-)\p{L}+-)(?:\p{L}+\.? )?[-+(▲▼↑↓~≈ ]*(?:[A-Z]{0,3}\p{Sc}|[A-Z]{2,3}|(?:kr|Rs|Fr|R)\.?(?= |$))?[-+( ]*$/u;
const MAX_SUFFIX_WORDS = 3;

/**
 * A text is numeric if it is one number, with at most a sign, a unit and footnote marks around it. `mark` settles
 * "1.234". Without it, money is read as a price would be, and any other number has a decimal point.
 */
export function readValue(text: string, mark?: DecimalMark): Value {
  const string: Value = { text, number: null };
  if (text.length > MAX_NUMERIC_LENGTH) return string;
  const plain = withPlainDigits(text)
    .replaceAll(SEAM, "")
    .replace(FOOTNOTES, "")
    .replace(/[！-～]+/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–‒‑]/g, "-")
    .trim();
  const [figure] = figuresIn(plain, { mark });
  if (!figure) return string;
  const { sign, start, end, byMark } = figure;
  const before = plain.slice(0, start).replace(RAISED_FOOTNOTES, "");
  const after = plain.slice(end).replace(RAISED_FOOTNOTES, "");
  // Money may have its cents after a space, but "12, 15" is a list.
  const isList = sign === undefined && /\s[.,]|[.,]\s+\d/.test(plain.slice(start, end));
  if (isList || !PREFIX.test(before) || /\d/.test(after)) return string;
  if (after.trim().split(/\s+/).length > MAX_SUFFIX_WORDS) return string;
  const size = byMark && !mark && sign === undefined ? byMark["."] : figure.amount;
  const negative = /[-▼↓]/.test(before) || (before.includes("(") && after.includes(")"));
  const unit = (before + (sign ?? "") + after).replace(/[-+()▲▼↑↓~≈.,\s]/g, "");
  return { text, number: negative && /[1-9]/.test(size) ? `-${size}` : size, ...(unit && { unit }) };
}

/** The first number in a text of any length. */
export function firstNumberIn(text: string): string | undefined {
  const plain = withPlainDigits(text);
  const [figure] = figuresIn(plain);
  return figure && (/(^|[\s(:])[-−]$/.test(plain.slice(0, figure.start)) ? "-" : "") + figure.amount;
}

/** Whether two values are numbers of one kind, unlike "$5" and "€5". "1 case" and "2 cases" are. */
export function areComparable(a: Value, b: Value): boolean {
  const unitOf = ({ unit = "" }: Value): string => unit.toLowerCase().replace(/(?<=\p{L}{2})s$/u, "");
  return a.number !== null && b.number !== null && unitOf(a) === unitOf(b);
}

export const sameValue = (a: Value, b: Value): boolean =>
  a.text === b.text || (areComparable(a, b) && decimal(a.number!).eq(b.number!));

/** Positive for a rise, also below zero. Any change from zero is infinite, and so passes every threshold. */
export function percentChange(old: Decimal, now: Decimal): Decimal {
  return old.eq(now) ? decimal(0) : now.minus(old).times(100).dividedBy(old.abs());
}
