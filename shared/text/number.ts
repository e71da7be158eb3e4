import { Decimal } from "decimal.js";

export type DecimalMark = "." | ",";

/** Stands in a page's text where an inline element starts or ends, so that "68<sup>50</sup>" is not 6850. */
export const SEAM = "\u2063";

const DIRECTION_MARK = /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
/** Arabic, Devanagari, Thai, full-width and the rest, as far as a digit is one UTF-16 unit. */
const OTHER_DIGIT = String.raw`[^\P{Nd}0-9\u{10000}-\u{10ffff}]`;
/** A full-width comma also ends a clause, so it separates only thousands that no counted thing follows. */
const OTHER_NUMERAL = new RegExp(
  String.raw`${OTHER_DIGIT}|[٫٬．](?<=\p{Nd}.)(?=\p{Nd})|，(?<=\p{Nd}.)(?=\p{Nd}{3}(?:[円元]|(?![\p{L}\p{N}])))`,
  "gu",
);

function westernOf(character: string): string {
  if ("٫．".includes(character)) return ".";
  if ("٬，".includes(character)) return ",";
  // Unicode lists each set of digits in order, from zero.
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCharCode(character.charCodeAt(0) - value - 1))) value++;
  return String(value % 10);
}

/** A text of the same length, with digits from 0 to 9 and a seam for each invisible mark, as of direction. */
export const withPlainDigits = (text: string): string =>
  text.replace(DIRECTION_MARK, SEAM).replace(OTHER_NUMERAL, westernOf);

/** Digits with their separators, as the source of a regular expression. A space groups only whole thousands. */
export const DIGITS = String.raw`(?:\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3}(?!\d))+|\d+|(?=[.,]\d))(?:[.,'’]\d+)*`;

/** Thousands, or the lakhs and crores of India. */
const GROUPED = /^[1-9]\d{0,2}(?:(\D)\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})$/;

/**
 * Digits as any country separates them, as a plain decimal: "1.226,00" is "1226.00". Undefined if they are not one
 * number, as with a date or a version. `mark` settles only "1.234" and "1,234", which could be either.
 */
export function readDigits(digits: string, mark: DecimalMark = "."): string | undefined {
  if (/^[1-9]\d*$/.test(digits)) return digits;
  const [, before, last, after] = /^(.*)([.,])(\d+)$/s.exec(digits) ?? [];
  const onlyGroups = last === undefined || (GROUPED.test(digits) && (last !== mark || before!.includes(last)));
  const whole = onlyGroups ? digits : before || "0";
  if (!/^\d+$/.test(whole) && (!GROUPED.test(whole) || (!onlyGroups && whole.includes(last)))) return undefined;
  return whole.replace(/\D/g, "").replace(/^0+(?=\d)/, "") + (onlyGroups ? "" : `.${after}`);
}

/** By the power of ten that each stands for. A single letter must touch its number. */
const SCALES = Object.entries({
  3: "[kK]| ?(?:[Tt]housand|Tsd\\.?|тыс\\.?)",
  4: " ?[万萬만]",
  5: " ?[Ll]akhs?",
  6: "M| ?(?:[Mm](?:illions?|illionen|illones|ilioni|ln|n|io\\.?)|млн\\.?)",
  7: " ?[Cc]rores?",
  8: " ?[億亿억]",
  9: "B| ?(?:[Bb](?:illion|n)|Mrd\\.?|[Mm]illiard(?:s|en)?|млрд\\.?)",
  12: " ?(?:[Tt]rillion|tn)",
}).map(([power, words]) => ({ power: Number(power), pattern: new RegExp(`^(?:${words})(?![a-zA-ZÀ-ɏа-я\\d])`) }));

export interface Scale {
  power: number;
  length: number;
}

/** The "k", " million" or "e-3" with which `text` starts. "5m" is metres, unless it is money. */
export function scaleStarting(text: string, isMoney: boolean): Scale | undefined {
  const exponent = /^e([+-]?\d{1,2})\b/i.exec(text);
  if (exponent) return { power: Number(exponent[1]), length: exponent[0].length };
  const spelled = isMoney ? text.replace(/^m/, "M") : text;
  for (const { power, pattern } of SCALES) {
    const word = pattern.exec(spelled)?.[0];
    if (word) return { power, length: word.length };
  }
  return undefined;
}

export const timesPowerOfTen = (amount: string, power: number): string =>
  power === 0 ? amount : new Decimal(`${amount}e${power}`).toFixed();

/** The decimal mark of a language tag such as "de-CH", or of a country alone, as "und-CH". */
export function decimalMarkOf(language: string | undefined): DecimalMark | undefined {
  if (!language) return undefined;
  if (/^en\b/i.test(language)) return ".";
  try {
    const { language: tongue, region } = new Intl.Locale(language.replace("_", "-")).maximize();
    return new Intl.NumberFormat([region ? `${tongue}-${region}` : tongue, "en"]).format(1.5).includes(",") ? "," : ".";
  } catch {
    return undefined;
  }
}
