import { type DecimalMark, DIGITS, readDigits } from "../text/number.ts";
import { currenciesOf, signEnding, signStarting } from "./currency.ts";

/** Stands in a page's text where an inline element starts or ends, so that "68<sup>50</sup>" is not 6850. */
export const SEAM = "\u2063";

/** A number in a text, which may be an amount of money. */
export interface Figure {
  /** A plain decimal. */
  amount: string;
  /** The currency as written. */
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

/** Every number of a text, with its cents however they are set apart, and with its currency if one is beside it. */
export function* figuresIn(text: string, { mark, joins }: FigureOptions = {}): Generator<Figure> {
  let taken = 0;
  for (let found = matchAt(NUMBER, text, 0); found; found = matchAt(NUMBER, text, taken)) {
    let { 0: digits, index: at } = found;
    // The dot of "Rs.500" is no decimal point.
    if (/^\D/.test(digits) && (/\d\D/.test(digits) || /\p{L}/u.test(text[at - 1] ?? ""))) {
      [digits, at] = [digits.slice(1), at + 1];
    }
    const lead = text.slice(Math.max(taken, at - LONGEST_SIGN), at);
    const gap = GAP_BEFORE.exec(lead)![0].length;
    const before = signEnding(lead.slice(0, lead.length - gap));
    let end = at + digits.length;
    const thousands = digits.length <= 3 ? (matchAt(SPLIT_THOUSANDS, text, end)?.[0] ?? "") : "";
    digits += thousands.replaceAll(SEAM, "");
    end += thousands.length;
    const whole = !/[.,]\d\d?$/.test(digits);
    let cents = whole ? matchAt(MARKED_CENTS, text, end) : null;
    const bare = whole && !cents ? matchAt(BARE_CENTS, text, end) : null;
    if (bare && joins?.(at, end + bare[0].length - 2)) cents = bare;
    const dash = cents ? null : matchAt(NO_CENTS, text, end);
    end += (cents ?? dash)?.[0].length ?? 0;

    const rest = text.slice(end, end + LONGEST_SIGN + 4);
    const space = GAP_AFTER.exec(rest)![0];
    let after = signStarting(rest.slice(space.length));
    const afterEnd = end + space.length + (after?.length ?? 0);
    const euroCents = after === "€" && !before && whole && !cents ? matchAt(CENTS_AFTER_EURO, text, afterEnd) : null;
    // In "2 $15" and "$20 $15" the sign belongs to the number that follows it.
    const leadsAnother = before
      ? after === before || !currenciesOf(before).includes(after ?? "")
      : /^[$£]$/.test(after ?? "") && new RegExp(`^${SEAM}?\\d`).test(text.slice(afterEnd, afterEnd + 2));
    if (leadsAnother || (space.includes("\n") && !joins?.(at, afterEnd - 1))) after = undefined;
    if (after) end = afterEnd;
    if (after && euroCents && (!euroCents[0].includes("\n") || joins?.(at, end + euroCents[0].length - 2))) {
      cents = euroCents;
      end += euroCents[0].length;
    }
    taken = end;
    const sign = after ?? before;
    const amount = digits.length > LONGEST_NUMBER ? undefined : amountOf(digits, sign, cents ? undefined : mark);
    if (amount === undefined) continue;
    const start = before ? at - gap - before.length : at;
    const written = sign ?? (dash ? "" : undefined);
    yield { amount: cents && !amount.includes(".") ? `${amount}.${cents[1]}` : amount, sign: written, start, end, at };
  }
}

/** Words after which a price is the one to pay, and what shows that a number is no price. */
const NOW = /\b(now|jetzt|maintenant|ahora|nu)\W*$/i;
const NOT_MONEY = /^\s*(%|(ft|cm|mm|kg|lbs?)\b|-\d\d$)/;
const DATE_BEFORE = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? $|^\d\d-$/i;

/** The price in a short text that is known to hold one, such as "Was $20, now $15" or "1.226,00 €". */
export function readPriceText(text: string, options?: FigureOptions): Figure | undefined {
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
