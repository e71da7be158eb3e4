import type { Element } from "../../../page/element.ts";
import { GONE, NAMED_ELSEWHERE, SOLD_OUT } from "../wording.ts";
import { descendantsOf, isHeading, isHidden, isImage, leadsAway, namesOf } from "./elements.ts";
import { LONGEST_NOTICE, type Range } from "./other-products.ts";
import type { PageText } from "./page-text.ts";
import { LONGEST_CARD } from "./position.ts";

/** In characters of text, from the product's name to a card that could pass for it. */
const REACH = 1500;

function soldOutNotice(page: PageText, from: number, to: number): { line: string; start: number } | undefined {
  return [...page.lines(from, to)].find(({ line, start }) => {
    const found = line.length <= LONGEST_NOTICE && SOLD_OUT.exec(line);
    return (
      found && page.ancestry(page.elementAt(start + found.index)).every((it) => !isHidden(it) && it.name !== "option")
    );
  });
}

/**
 * The card of another product around an amount. A page with no price of its own needs only one card to be misread,
 * and one has no twin to be known by.
 */
export function loneCardAt(page: PageText, heading: Element | undefined, at: number): Range | undefined {
  const from = heading ? page.startOf(heading) : 0;
  if (at < from || at - from > REACH) return undefined;
  const notice = soldOutNotice(page, from, at);
  const outward = page.ancestry(page.elementAt(at), notice ? undefined : LONGEST_CARD);
  const card = outward.findLast((it) => page.startOf(it) > (notice?.start ?? from));
  if (!card) return undefined;
  const parts = [card, ...descendantsOf(card)].filter((it) => page.startOf(it) <= at);
  const links = parts.filter(leadsAway);
  const titled = links.filter((link) => [link.parent!, ...descendantsOf(link)].some(isHeading));
  const pictured = new Set(links.filter((link) => descendantsOf(link).some(isImage)).map((it) => it.attribute("href")));
  const hasPicture = (link: Element): boolean => page.sizeOf(link) > 0 && pictured.has(link.attribute("href"));
  const isPlainlyCard = heading !== undefined && titled.some(hasPicture);

  // Less will do after a notice, but a product that is only sold out may keep its price below a link to its maker.
  const isUnderHeading = (): boolean =>
    page.ancestry(page.elementAt(page.startOf(card) - 2)).some((it) => isHeading(it) && it !== heading);
  const followsNotice =
    notice !== undefined &&
    (parts.some((it) => page.holds(it, at) && NAMED_ELSEWHERE.test(namesOf(it))) ||
      titled.length > 0 ||
      links.some((link) => GONE.test(notice.line) || page.holds(link, at) || hasPicture(link) || isUnderHeading()));
  return isPlainlyCard || followsNotice ? [page.startOf(card), page.endOf(card)] : undefined;
}
