import { Decimal } from "decimal.js";
import { type DecimalMark, DIGITS, readDigits } from "../../text/number.ts";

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
const FOOTNOTES = /\[\w{1,3}\]|\[note \w+\]|[*†‡§]|(?<!\p{L})[⁰¹²³⁴-⁹]+|(?<=\d.*)\((?:\d|[a-z])\)$/giu;
const QUANTITY = new RegExp(String.raw`^(\D*?)(${DIGITS})(?:e([+-]?\d{1,2})\b)?(\D*)$`, "iu");
/** A sign, and at most a word and a currency: "WS ", "-US$", "approx. €". "Q3" and "< 5" are strings. */
const PREFIX = /^(?:\p{L}+\.? )?[-+(▲▼↑↓~≈ ]*(?:[A-Z]{0,3}\p{Sc}|[A-Z]{2,3}|(?:kr|Rs|Fr|R)\.?(?= |$))?[-+( ]*$/u;
const MAX_SUFFIX_WORDS = 3;
const SCALES: [RegExp, number][] = [
  [/^(?:k| ?thousand)\b/i, 1e3],
  [/^(?:M| ?[Mm](?:illion|ln|n|io))\b/, 1e6],
  [/^(?:B| ?[Bb](?:illion|n))\b/, 1e9],
  [/^ ?(?:trillion|tn)\b/i, 1e12],
];

/** A text is numeric if it is one number, with at most a sign, a unit and footnote marks around it. */
export function readValue(text: string, mark?: DecimalMark): Value {
  const string: Value = { text, number: null };
  if (text.length > MAX_NUMERIC_LENGTH) return string;
  const plain = text
    .replace(FOOTNOTES, "")
    .replace(/[！-～]+/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–‒‑]/g, "-")
    .trim();
  const [, before = "", digits, exponent, after = ""] = QUANTITY.exec(plain) ?? [];
  const size = digits && readDigits(digits, mark);
  if (!size || !PREFIX.test(before) || /^\p{L}+-/u.test(before.replace(/^[A-Z]{3}-/, ""))) return string;
  if (after.trim().split(/\s+/).length > MAX_SUFFIX_WORDS) return string;
  // "5m" is metres, unless it is money.
  const suffix = /\p{Sc}/u.test(before) ? after.replace(/^m\b/, "M") : after;
  const [word, scale] = SCALES.find(([spelling]) => spelling.test(suffix)) ?? [];
  const scaled =
    scale || exponent
      ? decimal(`${size}e${exponent ?? 0}`)
          .times(scale ?? 1)
          .toFixed()
      : size;
  const negative = /[-▼↓]/.test(before) || (before.includes("(") && after.includes(")"));
  const unit = (before + (word ? suffix.replace(word, "") : suffix)).replace(/[-+()▲▼↑↓~≈.,\s]/g, "");
  return { text, number: negative && /[1-9]/.test(size) ? `-${scaled}` : scaled, ...(unit && { unit }) };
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
