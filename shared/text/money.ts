import { currenciesOf, currencyMark, signEnding, signStarting } from "./currency.ts";
import {
  type DecimalMark,
  DIGITS,
  readDigits,
  SEAM,
  scaleStarting,
  timesPowerOfTen,
  withPlainDigits,
} from "./number.ts";

/** A number in a text, which may be an amount of money. */
export interface Figure {
  /** A plain decimal. */
  amount: string;
  /** The amount under each decimal mark, where that matters, as in "1.234". */
  byMark?: Record<DecimalMark, string>;
  /** The currency as written. Empty for "299,-", which is money in any currency. */
  sign?: string;
  /** From the first to the last character of the number and its sign. */
  start: number;
  end: number;
  /** Where its digits start. */
  at: number;
}

export interface FigureOptions {
  /** Settles "1.234". Without it that is thousands, unless it is money that is written with a point, as "$3.459". */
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
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const RAISED_CENTS = new RegExp(`${SEAM}?[.,]?${GAP}?([${RAISED}]{2})(?![${RAISED}])`, "y");
/** Fuel is priced to nine tenths of a cent, set small. Any other raised digit after the cents is a footnote. */
const NINE_TENTHS = new RegExp(`${SEAM}{0,2}(?:⁹(?:[/⁄](?:₁₀|¹⁰|10))?|9[/⁄]10|(9))(?![\\d${RAISED}]|[.,]\\d)`, "y");
/** "89¢" anywhere, but "85p" only alone in an element, since "60p" is also a frame rate. */
const CENT_SIGN = new RegExp(`${SEAM}?¢`, "y");
const PENCE_SIGN = new RegExp(
  `(?<=(?:^|[\\n${SEAM}])[-+−▲▼(]?[\\d.,]{1,9})${SEAM}?p(?=$|[\\n${SEAM}/)]| each| per )`,
  "y",
);
const SOME_NUMBER = new RegExp(`${GAP}?\\d`, "y");
const GAP_BEFORE = new RegExp(`[\\s${SEAM}:]{0,4}$`);
const GAP_AFTER = new RegExp(`^${GAP}{0,4}`);
const LONGEST_SIGN = 12;
const LONGEST_NUMBER = 32;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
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

/** "3.45⁹" as 3.459. */
function withNineTenths(text: string, numeral: Numeral, { joins }: FigureOptions): Numeral | undefined {
  const nine = matchAt(NINE_TENTHS, text, numeral.end);
  if (!nine) return undefined;
  const end = numeral.end + nine[0].length;
  const [, digits = numeral.digits, cents = numeral.cents] = /^(\d+)[.,](\d\d)$/.exec(numeral.digits) ?? [];
  if (!cents || (nine[1] && !joins?.(numeral.at, end - 1))) return undefined;
  return { ...numeral, end, digits, cents: `${cents}9` };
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

/** What follows a number's digits and belongs to it. */
interface Ending {
  end: number;
  sign?: string;
  cents?: string;
  power?: number;
}

function raisedCentsAt(text: string, index: number): Ending | undefined {
  const raised = matchAt(RAISED_CENTS, text, index);
  if (!raised) return undefined;
  return { end: index + raised[0].length, cents: [...raised[1]!].map((digit) => RAISED.indexOf(digit)).join("") };
}

function endingOf(text: string, numeral: Numeral, before: string | undefined, options: FigureOptions): Ending {
  const { end, cents } = numeral;
  const small = !before && (matchAt(CENT_SIGN, text, end) ?? matchAt(PENCE_SIGN, text, end));
  if (small) return { end: end + small[0].length, sign: small[0].endsWith("p") ? "£" : "$", cents, power: -2 };

  const scale = scaleStarting(text.slice(end, end + LONGEST_SIGN), before !== undefined);
  if (scale) {
    const scaled = { end: end + scale.length, cents, power: scale.power };
    const after = signAfter(text, { ...numeral, end: scaled.end, cents: "00" }, before, options);
    // In "4K €499" the sign is the next number's.
    return after && !matchAt(SOME_NUMBER, text, after.end) ? { ...scaled, ...after } : scaled;
  }

  // Raised digits are cents only in money. Elsewhere they are a footnote.
  const raised = hasCents(numeral) ? undefined : raisedCentsAt(text, end);
  const after = signAfter(text, { ...numeral, ...raised }, before, options);
  if (raised && (before || after)) return { ...raised, ...after };
  if (!after) return { end, cents };
  return { cents, ...after, ...(hasCents(numeral) ? undefined : raisedCentsAt(text, after.end)) };
}

/** Those who write "3.459 €" or "3.459 $", with the symbol last, also write a decimal comma. */
export const hasSymbolLast = ({ sign, start, at }: Pick<Figure, "sign" | "start" | "at">): boolean =>
  start === at && /^[€$£]$|^\p{Ll}/u.test(sign ?? "");

function amountsOf(digits: string, { cents, power = 0 }: Ending): Record<DecimalMark, string> | undefined {
  if (digits.length > LONGEST_NUMBER) return undefined;
  const [point, comma] = [readDigits(digits, "."), readDigits(digits, ",")];
  if (point === undefined || comma === undefined) return undefined;
  const whole = [point, comma].find((amount) => !amount.includes("."));
  const finish = (amount: string): string => {
    const scaled = timesPowerOfTen(cents && whole ? `${whole}.${cents}` : amount, power);
    return power === -2 ? scaled.replace(/\.\d$/, "$&0") : scaled;
  };
  return { ".": finish(point), ",": finish(comma) };
}

/**
 * Every number of a text, with its cents however they are set apart, its scale, and its currency if one is beside it.
 * The text has been through `withPlainDigits`.
 */
export function* figuresIn(text: string, options: FigureOptions = {}): Generator<Figure> {
  let end = 0;
  for (let found = matchAt(NUMBER, text, 0); found; found = matchAt(NUMBER, text, end)) {
    const plain = numeralAt(text, found, options);
    const before = signBefore(text, end, plain.at);
    const finer = withNineTenths(text, plain, options);
    const numeral = finer && (before || endingOf(text, finer, undefined, options).sign) ? finer : plain;
    const { at, digits, dashed } = numeral;
    const ending = endingOf(text, numeral, before?.sign, options);
    end = ending.end;
    const byMark = amountsOf(digits, ending);
    if (!byMark) continue;
    const sign = ending.sign ?? before?.sign ?? (dashed ? "" : undefined);
    const figure = { amount: byMark["."], sign, start: before?.start ?? at, end, at };
    if (byMark["."] === byMark[","]) yield figure;
    else {
      const hasPoint = !hasSymbolLast(figure) && currencyMark(currenciesOf(sign ?? "")[0]) === ".";
      yield { ...figure, byMark, amount: byMark[options.mark ?? (hasPoint || digits.includes(",") ? "." : ",")] };
    }
  }
}

/** The one amount that a typed text consists of, such as "250 usd" or "$5k". */
export function soleFigure(text: string): Figure | undefined {
  const written = withPlainDigits(text).replace(/\b[a-z]{3}\b/g, (word) =>
    currenciesOf(word).length > 0 ? word.toUpperCase() : word,
  );
  const [figure] = figuresIn(written);
  const isWhole = figure && (written.slice(0, figure.start) + written.slice(figure.end)).replaceAll(SEAM, "") === "";
  return isWhole && Number(figure.amount) > 0 ? figure : undefined;
}

/** Of the two amounts that "1.759" can be, a thousand times apart, the one that is nearer to a known price. */
export function nearestAmount({ amount, byMark }: Figure, price: string | null | undefined): string {
  if (!byMark || !price) return amount;
  const distance = (mark: DecimalMark): number => Math.abs(Math.log(Number(byMark[mark]) / Number(price)));
  return byMark[distance(".") < distance(",") ? "." : ","];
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
