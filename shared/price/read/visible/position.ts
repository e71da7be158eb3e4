import type { Element } from "../../../page/element.ts";
import { NAMED_ELSEWHERE } from "../wording.ts";
import { isHidden, leadsAway, namesOf } from "./elements.ts";
import type { Landmarks } from "./landmarks.ts";
import type { PageText } from "./page-text.ts";

/** On the scale of the weights in candidates.ts. */
const WEIGHTS = {
  hidden: -2,
  namedElsewhere: -2,
  inCard: -3,
  aboveHeading: -0.7,
  nearButton: 1.2,
  /** For each doubling of the way to the product's name, and of the text of the element that holds both. */
  distance: -0.4,
  enclosure: -0.2,
  noHeading: -1.6,
};
export const LONGEST_CARD = 600;

export const doublings = (size: number, unit: number): number => Math.log2(1 + size / unit);

const isNamedElsewhere = (element: Element): boolean =>
  /^(nav|footer)$/.test(element.name) ||
  (!/^(body|html)$/.test(element.name) && NAMED_ELSEWHERE.test(namesOf(element)));

/** The same for the items of one list, whose ids differ only in their numbers. The sections of a page have names. */
function kindOf(element: Element): string {
  const firstClass = element.attribute("class")?.trim().split(" ", 1)[0];
  return [element.parent?.index, element.name, firstClass, /^\D*$/.exec(element.attribute("id") ?? "")?.[0]].join(" ");
}

/** Elements that stand for other products: a link with a price in it, or one of several alike with both. */
export function findCards(page: PageText, prices: number[]): Set<Element> {
  const linking = new Set(page.elements.filter(leadsAway).flatMap((link) => page.ancestry(link, LONGEST_CARD)));
  const priced = new Set(
    prices.flatMap((at) => page.ancestry(page.elementAt(at), LONGEST_CARD).filter((element) => linking.has(element))),
  );
  const cards = new Set([...priced].filter(leadsAway));
  const lastOfKind = new Map<string, Element>();
  for (const element of priced) {
    const twin = lastOfKind.get(kindOf(element));
    const ratio = twin ? page.sizeOf(twin) / page.sizeOf(element) : 0;
    if (twin && ratio < 3 && ratio > 1 / 3) cards.add(twin).add(element);
    lastOfKind.set(kindOf(element), element);
  }
  return cards;
}

/** What an amount's position says for it, and whether that is a part of the page about other things. */
export function scorePosition(
  page: PageText,
  { headings, buttons }: Landmarks,
  cards: Set<Element>,
  at: number,
): { score: number; elsewhere: boolean } {
  const element = page.elementAt(at);
  const away = (other: Element): number => Math.max(page.startOf(other) - at, at - page.endOf(other), 0);
  // What also holds the product's name says nothing of one price against another.
  const setting = page.ancestry(element).filter((it) => !headings.some((name) => page.holds(it, page.endOf(name) - 1)));
  const inCard = setting.some((it) => cards.has(it));
  const namedElsewhere = setting.some(isNamedElsewhere);
  const fromHeadings = headings.map(
    (heading) =>
      WEIGHTS.distance * doublings(away(heading), 60) +
      WEIGHTS.enclosure * doublings(Math.min(page.sizeOf(page.around(element, page.endOf(heading) - 1)), 30_000), 600) +
      (at < page.startOf(heading) ? WEIGHTS.aboveHeading : 0),
  );
  const score =
    (headings.length > 0 ? Math.max(...fromHeadings) : WEIGHTS.noHeading) +
    WEIGHTS.nearButton / (1 + Math.min(...buttons.map(away)) / 300) +
    (setting.some(isHidden) ? WEIGHTS.hidden : 0) +
    (inCard ? WEIGHTS.inCard : 0) +
    (namedElsewhere ? WEIGHTS.namedElsewhere : 0);
  return { score, elsewhere: inCard || namedElsewhere };
}
