import type { Element } from "../../../page/element.ts";
import type { Figure } from "../../../text/money.ts";
import { SEAM } from "../../../text/number.ts";
import { NAMED_ONE_TIME, NAMED_SUBSCRIPTION, ONE_TIME, SUBSCRIPTION } from "../wording.ts";
import { namesOf } from "./elements.ts";
import type { PageText } from "./page-text.ts";

export type Purchase = "one-time" | "subscription";

/** The text of one way to buy, with its terms. */
const LONGEST_OPTION = 400;
/** How far a label may stand from its price, where no element holds the two alone. */
const LABEL_REACH = 120;

function purchaseIn(text: string, oneTime = ONE_TIME, subscription = SUBSCRIPTION): Purchase | undefined {
  const spaced = text.replaceAll(SEAM, " ");
  const [once, repeatedly] = [oneTime.test(spaced), subscription.test(spaced)];
  return once === repeatedly ? undefined : once ? "one-time" : "subscription";
}

/** Whether a line's labels follow their amounts: it then ends with one, and does not begin with one. */
function labelsTrail(text: string, { start, end }: Figure): boolean {
  const before = text
    .slice(Math.max(0, start - LABEL_REACH), start)
    .split("\n")
    .at(-1)!;
  const [after = ""] = text.slice(end, end + LABEL_REACH).split("\n");
  return !purchaseIn(before.split(/\d/)[0]!) && purchaseIn(after.split(/\d/).at(-1)!) !== undefined;
}

/** Which way of buying an amount is for: by the option that holds it alone, by its line, or by a label above. */
export function purchaseOf(page: PageText, figure: Figure, previous?: Figure, next?: Figure): Purchase | undefined {
  const { text } = page;
  const above = text.slice(Math.max(previous?.end ?? 0, figure.start - LABEL_REACH), figure.start).split("\n");
  const [after = ""] = text.slice(figure.end, figure.end + LABEL_REACH).split("\n");
  const endsLine = !next || next.start > figure.end + after.length;
  const outward = page.ancestry(page.elementAt(figure.at), LONGEST_OPTION);
  const isShared = (element: Element): boolean =>
    [previous, next].some((other) => other && page.holds(element, other.at));
  const byElement = (element: Element, end: number): Purchase | undefined =>
    purchaseIn(text.slice(page.startOf(element), end)) ??
    purchaseIn(namesOf(element), NAMED_ONE_TIME, NAMED_SUBSCRIPTION);
  return [
    ...outward.filter((element) => !isShared(element)).map((element) => byElement(element, page.endOf(element))),
    labelsTrail(text, figure) ? purchaseIn(endsLine ? after : text.slice(figure.end, next.start)) : undefined,
    purchaseIn(above.at(-1)!),
    endsLine ? purchaseIn(after) : undefined,
    // A label after several amounts may be for the last alone.
    ...outward.filter(isShared).map((element) => byElement(element, figure.start)),
    ...above.reverse().map((line) => purchaseIn(line)),
  ].find(Boolean);
}
