import type { Figure } from "../../../text/money.ts";
import { SEAM } from "../../../text/number.ts";
import * as wording from "../wording.ts";
import { isStruck, namesOf } from "./elements.ts";
import type { PageText } from "./page-text.ts";
import { type Purchase, purchaseOf } from "./purchase.ts";

/** What a page says of an amount, in words and in the names of the elements around it. */
export interface Cues {
  /** Struck through, or labelled or named as the price before. */
  former: boolean;
  /** Not by a name alone, which may be a template's leftover. */
  visiblyFormer: boolean;
  /** Labelled or named as the price now. */
  current: boolean;
  /** Named as the usual price, which is the one to pay unless a lower one stands beside it. */
  regular: boolean;
  /** A saving, a delivery charge, an instalment or the like. */
  aside: boolean;
  untaxed: boolean;
  /** Only with a code, a membership or the like. */
  conditional: boolean;
  purchase?: Purchase;
  /** It ends a phrase of several words, as in "Sign up and get $10". */
  inPhrase: boolean;
  namedPrice: boolean;
  labelledPrice: boolean;
  /** How much other text shares its line. */
  prose: number;
}

/** An element with no more text than this is about the price inside it, and not about the product. */
export const PRICE_BOX = 60;
export const LABEL_LENGTH = 32;
const LONGEST_LINE = 400;

const spaced = (text: string): string => text.replaceAll(SEAM, " ");

/** "Delivery" names the amount below it, and "Free delivery" does not. */
const isLabel = (line: string): boolean =>
  line.length <= LABEL_LENGTH && (line.endsWith(":") || (line.split(" ").length <= 2 && !wording.FREE.test(line)));

/** Three words that run on into an amount, or two if it ends their sentence. */
function isPhrase(before: string, after: string): boolean {
  return /\p{Ll} +$/u.test(before) && before.trim().split(/ +/).length >= (after.startsWith(".") ? 2 : 3);
}

/** The words that lead up to a figure: those on its line, or else a short label on the line above. */
function wordsBefore(text: string, { start }: Figure, previous: Figure | undefined): { label: string; line: string } {
  const lines = text.slice(Math.max(previous?.end ?? 0, start - LONGEST_LINE), start).split("\n");
  const line = spaced(lines.at(-1)!);
  const above = lines.length > (previous ? 2 : 1) ? spaced(lines.at(-2)!) : "";
  return { label: (!/\p{L}/u.test(line) && isLabel(above) ? above : line).slice(-LABEL_LENGTH), line };
}

/** As in "(+$5)" for an option. The dash of a range is no sign. */
function isSigned(text: string, { start }: Figure, previous: Figure | undefined): boolean {
  const lead = text.slice(Math.max(0, start - 4), start).replaceAll(SEAM, "");
  return /(?:[-−]|\+ ?|\(- ?)$/.test(lead) && !(previous && start - previous.end < 6);
}

export function cuesOf(page: PageText, figure: Figure, previous: Figure | undefined, next: Figure | undefined): Cues {
  const { text } = page;
  const element = page.elementAt(figure.at);
  const close = page.ancestry(element, PRICE_BOX);
  const rivals = [previous, next].flatMap((other) => (other && other.amount !== figure.amount ? other.at : []));
  const own = close.filter((step) => !rivals.some((at) => page.holds(step, at)));
  const names = own.map(namesOf).join(" | ");
  const { label, line } = wordsBefore(text, figure, previous);
  const following = text.slice(figure.end, Math.min(next?.start ?? text.length, figure.end + LONGEST_LINE));
  const after = spaced(following.split("\n", 1)[0]!);
  const saidNow = wording.CURRENT.test(label.slice(-LABEL_LENGTH / 2));
  const saidAside =
    (!saidNow && !wording.ONE_TIME.test(label) && wording.ASIDE_BEFORE.test(label)) || wording.ASIDE_AFTER.test(after);
  // In "£100 ex VAT £120 inc VAT", the words before the second amount are the first one's.
  const labelIsTaken = previous?.end === figure.start - line.length && wording.TAXED_AFTER.test(after);
  const saidUntaxed = (!labelIsTaken && wording.UNTAXED_BEFORE.test(label)) || wording.UNTAXED_AFTER.test(after);
  const visiblyFormer = close.some(isStruck) || (!saidNow && wording.FORMER.test(label));
  const purchase = purchaseOf(page, figure, previous, next);
  const forMembers = wording.MEMBERS.test(label) || wording.NAMED_MEMBERS.test(names);
  return {
    former: visiblyFormer || wording.NAMED_FORMER.test(names),
    visiblyFormer,
    current: saidNow || wording.NAMED_CURRENT.test(names) || own.some(({ name }) => name === "ins"),
    regular: wording.NAMED_REGULAR.test(names),
    aside: saidAside || isSigned(text, figure, previous) || wording.NAMED_ASIDE.test(names),
    untaxed: saidUntaxed || wording.NAMED_UNTAXED.test(names),
    purchase,
    conditional: forMembers || wording.CONDITIONAL_BEFORE.test(label) || wording.CONDITIONAL_AFTER.test(after),
    inPhrase: !saidNow && isPhrase(line.slice(-LABEL_LENGTH), after),
    namedPrice: [element, ...close, close.at(-1)?.parent].some(
      (step) => step && wording.NAMED_PRICE.test(namesOf(step)),
    ),
    labelledPrice: wording.PRICE.test(label) || purchase === "one-time",
    prose: line.length + after.length,
  };
}
