import { currenciesOf, signEnding, signStarting } from "./currency.ts";
import { type DecimalMark, DIGITS, readDigits } from "./number.ts";

/** Stands in a page's text where an inline element starts or ends, so that "68<sup>50</sup>" is not 6850. */
export const SEAM = "\u2063";

const UNSEEN_MARK = /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
/** Arabic, Persian and full-width. In each set a digit's last four bits are its value. */
const OTHER_DIGITS = "٠-٩۰-۹０-９";
const DIGIT = `[0-9${OTHER_DIGITS}]`;
/** A full-width comma also ends a clause, so it separates only thousands that no counted thing follows. */
const OTHER_NUMERAL = new RegExp(
  `[${OTHER_DIGITS}]|[٫٬．](?<=${DIGIT}.)(?=${DIGIT})|，(?<=${DIGIT}.)(?=${DIGIT}{3}(?:[円元]|(?![\\p{L}\\p{N}])))`,
  "gu",
);
const plainDigit = (digit: string): string =>
  "٫．".includes(digit) ? "." : "٬，".includes(digit) ? "," : String(digit.charCodeAt(0) & 15);

/** A text of the same length, with digits from 0 to 9 and a seam for each invisible mark, as of direction. */
export const withPlainDigits = (text: string): string =>
  text.replace(UNSEEN_MARK, SEAM).replace(OTHER_NUMERAL, plainDigit);

/** A number in a text, which may be an amount of money. */
export interface Figure {
  /** A plain decimal. */
  amount: string;
  /** The currency as written. Empty for "299,-", which is money in any currency. */
  sign?: string;
  /** From the first to the last character of the number and its sign. */
  start: number;
  end: number;
  /** Where its digits start. */
  at: number;
}

export interface FigureOptions {
  /** Settles "1.234". Without it that is thousands, since prices rarely have three decimals. */
  mark?: DecimalMark;
  /** Whether the two digits at `cents`, which only an element sets apart, belong to the number at `whole`. */
  joins?(whole: number, cents: number): boolean;
}

const GAP = `[\\s${SEAM}]`;
const NUMBER = new RegExp(DIGITS, "g");
const SPLIT_THOUSANDS = new RegExp(`(?:${SEAM}?[.,]${SEAM}?\\d{3}(?!\\d))+(?:[.,]\\d+)?`, "y");
const MARKED_CENTS = new RegExp(`${GAP}{0,3}[.,]${GAP}{0,3}(\\d\\d)(?![\\d%]|[.,]\\d)`, "y");
const BARE_CENTS = new RegExp(`${GAP}{1,3}(\\d\\d)(?![\\d%]|[.,]\\d)`, "y");
const CENTS_AFTER_EURO = new RegExp(`${GAP}{0,3}[,.]?(\\d\\d)(?![\\d%]|[.,]\\d|[ ${SEAM}]*[€%a-z])`, "iy");
const NO_CENTS = new RegExp(`${GAP}?[.,:]${GAP}?[-–—]{1,2}`, "y");
const SIGNLESS_NUMBER = new RegExp(`[ ${SEAM}]?\\d[\\d.,]{0,15}(?![\\d.,]|${GAP}?[$£])`, "y");
/** "89¢" anywhere, but "85p" only alone in an element, since "60p" is also a frame rate. */
const SMALL_CHANGE = new RegExp(
  `\\d\\d?${SEAM}?(?:¢|(?<=(?:^|[\\n${SEAM}])\\d\\d?${SEAM}?)p(?=$|[\\n${SEAM}]| each))`,
  "y",
);
const GAP_BEFORE = new RegExp(`[\\s${SEAM}:]{0,4}$`);
const GAP_AFTER = new RegExp(`^${GAP}{0,4}`);
const THREE_DECIMALS = new Set(["KWD", "BHD", "OMR", "JOD", "TND"]);
const LONGEST_SIGN = 12;
const LONGEST_NUMBER = 32;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function amountOf(digits: string, sign: string | undefined, mark: DecimalMark | undefined): string | undefined {
  const fine = sign !== undefined && THREE_DECIMALS.has(currenciesOf(sign)[0] ?? "");
  return readDigits(digits, mark ?? (fine || !digits.includes(".") ? "." : ","));
}

/** A number's digits and cents, and where they end. */
interface Numeral {
  at: number;
  end: number;
  digits: string;
  cents?: string;
  /** Written "299,-", which only prices are. */
  dashed: boolean;
}

const hasCents = ({ digits, cents }: Numeral): boolean => cents !== undefined || /[.,]\d\d?$/.test(digits);

function numeralAt(text: string, { 0: found, index }: RegExpExecArray, { joins }: FigureOptions): Numeral {
  // The dot of "Rs.500" is no decimal point.
  const strayMark = /^\D/.test(found) && (/\d\D/.test(found) || /\p{L}/u.test(text[index - 1] ?? ""));
  const at = strayMark ? index + 1 : index;
  const split = found.length <= 3 ? (matchAt(SPLIT_THOUSANDS, text, index + found.length)?.[0] ?? "") : "";
  const end = index + found.length + split.length;
  const numeral = { at, end, digits: text.slice(at, end).replaceAll(SEAM, ""), dashed: false };
  if (hasCents(numeral)) return numeral;
  const bare = matchAt(BARE_CENTS, text, end);
  const cents = bare && joins?.(at, end + bare[0].length - 2) ? bare : matchAt(MARKED_CENTS, text, end);
  if (cents) return { ...numeral, end: end + cents[0].length, cents: cents[1] };
  const dash = matchAt(NO_CENTS, text, end);
  return dash ? { ...numeral, end: end + dash[0].length, dashed: true } : numeral;
}

function signBefore(text: string, from: number, at: number): { sign: string; start: number } | undefined {
  const lead = text.slice(Math.max(from, at - LONGEST_SIGN), at);
  const gap = GAP_BEFORE.exec(lead)![0].length;
  const sign = signEnding(lead.slice(0, lead.length - gap));
  return sign === undefined ? undefined : { sign, start: at - gap - sign.length };
}

function signAfter(
  text: string,
  numeral: Numeral,
  before: string | undefined,
  { joins }: FigureOptions,
): { sign: string; end: number; cents?: string } | undefined {
  const rest = text.slice(numeral.end, numeral.end + LONGEST_SIGN + 4);
  const gap = GAP_AFTER.exec(rest)![0];
  const sign = signStarting(rest.slice(gap.length));
  if (sign === undefined) return undefined;
  const end = numeral.end + gap.length + sign.length;
  if (gap.includes("\n") && !joins?.(numeral.at, end - 1)) return undefined;
  // A second sign only narrows the first, as in "$20 CAD". In "$20 $15" and "2 $15" it is the next number's.
  if (before) return sign !== before && currenciesOf(before).includes(sign) ? { sign, end } : undefined;
  if (/^[$£]$/.test(sign) && matchAt(SIGNLESS_NUMBER, text, end)) return undefined;
  const cents = sign === "€" && !hasCents(numeral) ? matchAt(CENTS_AFTER_EURO, text, end) : null;
  if (!cents || (cents[0].includes("\n") && !joins?.(numeral.at, end + cents[0].length - 2))) return { sign, end };
  return { sign, end: end + cents[0].length, cents: cents[1] };
}

/** Every number of a text, with its cents however they are set apart, and with its currency if one is beside it. */
export function* figuresIn(text: string, options: FigureOptions = {}): Generator<Figure> {
  let end = 0;
  for (let found = matchAt(NUMBER, text, 0); found; found = matchAt(NUMBER, text, end)) {
    const numeral = numeralAt(text, found, options);
    const { at, digits, dashed } = numeral;
    const before = signBefore(text, end, at);
    const change = !before && digits.length <= 2 && matchAt(SMALL_CHANGE, text, at)?.[0];
    if (change) {
      end = at + change.length;
      yield { amount: `0.${digits.padStart(2, "0")}`, sign: change.endsWith("p") ? "£" : "$", start: at, end, at };
      continue;
    }
    const after = signAfter(text, numeral, before?.sign, options);
    end = after?.end ?? numeral.end;
    const sign = after?.sign ?? before?.sign ?? (dashed ? "" : undefined);
    const cents = after?.cents ?? numeral.cents;
    const whole = digits.length > LONGEST_NUMBER ? undefined : amountOf(digits, sign, cents ? undefined : options.mark);
    if (whole === undefined) continue;
    yield {
      amount: cents && !whole.includes(".") ? `${whole}.${cents}` : whole,
      sign,
      start: before?.start ?? at,
      end,
      at,
    };
  }
}

/** Words after which a price is the one to pay, and what shows that a number is no price. */
const NOW = /\b(now|jetzt|maintenant|ahora|nu)\W*$/i;
const NOT_MONEY = /^\s*(%|(ft|cm|mm|kg|lbs?)\b|-\d\d$)/;
const DATE_BEFORE = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? $|^\d\d-$/i;

/** The price in a short text that is known to hold one, such as "Was $20, now $15" or "1.226,00 €". */
export function readPriceText(written: string, options?: FigureOptions): Figure | undefined {
  const text = withPlainDigits(written);
  const figures = [...figuresIn(text, options)].filter(
    ({ sign, start, end }) => sign || !(NOT_MONEY.test(text.slice(end)) || DATE_BEFORE.test(text.slice(0, start))),
  );
  if (figures.length === 0 && /^\W*(free|gratis|kostenlos|gratuit)\W*$/i.test(text)) {
    return { amount: "0", start: 0, end: text.length, at: 0 };
  }
  const current = figures.find(
    ({ start, amount, sign }) => sign && Number(amount) > 0 && NOW.test(text.slice(0, start)),
  );
  const [first, second] = figures;
  // A whole number before an amount is a count, unless the two are the ends of a range.
  const counted = first && !first.sign && !first.amount.includes(".") && second?.sign;
  const range =
    counted && /^\s*(-|–|to|bis|à)\s*$/.test(text.slice(first.end, second.start)) && second.start === second.at;
  return current ?? (counted && !range ? second : first);
}
