import type { Figure } from "../../../text/money.ts";
import { SEAM } from "../../../text/number.ts";
import { namesOf } from "./elements.ts";
import type { PageText } from "./page-text.ts";
import { NAMED_ONE_TIME, NAMED_SUBSCRIPTION, ONE_TIME, SUBSCRIPTION } from "./wording.ts";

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

/** Which way of buying an amount is for: by its own line, else by the option that holds it, else by a label above. */
export function purchaseOf(page: PageText, figure: Figure, previous?: Figure, next?: Figure): Purchase | undefined {
  const { text } = page;
  const above = text.slice(Math.max(previous?.end ?? 0, figure.start - LABEL_REACH), figure.start).split("\n");
  const [after = ""] = text
    .slice(figure.end, Math.min(next?.start ?? text.length, figure.end + LABEL_REACH))
    .split("\n");
  const sharesLine = next?.start === figure.end + after.length;
  const byLine = purchaseIn(above.at(-1)!) ?? (sharesLine ? undefined : purchaseIn(after));
  if (byLine) return byLine;
  for (const element of page.ancestry(page.elementAt(figure.at), LONGEST_OPTION)) {
    const start = page.startOf(element);
    const holdsOthers = [previous, next].some((other) => other && page.holds(element, other.at));
    // A label after several amounts may be for the last alone.
    const found =
      purchaseIn(text.slice(start, holdsOthers ? figure.start : page.endOf(element))) ??
      purchaseIn(namesOf(element), NAMED_ONE_TIME, NAMED_SUBSCRIPTION);
    if (found) return found;
  }
  return above.map((line) => purchaseIn(line)).findLast(Boolean);
}
