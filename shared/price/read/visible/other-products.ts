import type { Element } from "../../../page/element.ts";
import { descendantsOf, isHidden, leadsAway } from "./elements.ts";
import type { PageText } from "./page-text.ts";
import { GONE, SOLD_OUT, SUGGESTIONS } from "./wording.ts";

export type Range = [start: number, end: number];

const LONGEST_NOTICE = 200;
/** Beyond this, a line that mentions related products is prose and not their heading. */
const LONGEST_HEADING = 60;
/** In characters of text, from the product's name to a card that could pass for it. */
const REPLACEMENT_REACH = 1500;

export const isWithin = (ranges: Range[], at: number): boolean =>
  ranges.some(([start, end]) => start <= at && at < end);

/** An element with no text, such as an input, may stand at the very end of its range. */
export const isOutside = (page: PageText, ranges: Range[], element: Element): boolean =>
  !isWithin(ranges, page.startOf(element) - (page.sizeOf(element) === 0 ? 1 : 0));

/** Where the section under a heading ends. With no element of its own, it is what follows the heading. */
function sectionEnd(page: PageText, heading: Element, from: number, names: Element[]): number | undefined {
  const outward = page.ancestry(heading);
  const section = outward.find((element) => page.endOf(element) > from);
  if (!section) return undefined;
  const head = outward[outward.indexOf(section) - 1];
  const isOwn =
    from - page.startOf(section) <= LONGEST_NOTICE && !names.some((it) => page.holds(section, page.startOf(it)));
  const body = isOwn ? section : page.ancestry(page.elementAt(from + 1)).find(({ parent }) => parent === head?.parent);
  const showsProducts = body && [body, ...descendantsOf(body)].some((it) => leadsAway(it) || it.name === "img");
  return showsProducts ? page.endOf(body) : undefined;
}

/** The parts of the text that the page itself says are about other products, as under "You may also like". */
export function findSuggestions(page: PageText): Range[] {
  const names = page.elements.filter(({ name }) => name === "h1");
  const ranges: Range[] = [];
  let goneAt = Number.NEGATIVE_INFINITY;
  for (const { line, start } of page.lines()) {
    if (line.length > LONGEST_NOTICE) continue;
    const [gone, suggests] = [GONE.exec(line), SUGGESTIONS.exec(line)];
    if (!gone && !suggests) continue;
    const element = page.elementAt(start + (suggests ?? gone)!.index);
    const outward = page.ancestry(element);
    if (gone && !outward.some(isHidden)) goneAt = start + line.length;
    if (!suggests || outward.some((it) => /^(a|button|nav|option)$/.test(it.name))) continue;
    const from = start + suggests.index + suggests[0].length;
    // Once the product is gone, all that follows is offered in its place.
    const end =
      start - goneAt < LONGEST_NOTICE
        ? (names.map((name) => page.startOf(name)).find((at) => at > from) ?? page.text.length)
        : line.length <= LONGEST_HEADING && sectionEnd(page, element, start + line.length, names);
    if (end) ranges.push([from, end]);
  }
  return ranges;
}

/** A link as cards have them: around the price, in a heading, or both a picture and a name. */
function isCardLink(page: PageText, link: Element, links: Element[], at: number): boolean {
  const inner = descendantsOf(link);
  if (page.holds(link, at) || [link.parent!, ...inner].some(({ tag }) => tag.kind === "heading")) return true;
  const twins = links.filter((other) => other.attribute("href") === link.attribute("href"));
  return page.sizeOf(link) > 0 && twins.some((twin) => descendantsOf(twin).some(({ name }) => name === "img"));
}

/**
 * The card of another product around an amount, if a notice before it says that this one cannot be had. With no price
 * of the page's own, one card is enough to be taken for it.
 */
export function replacementAt(page: PageText, heading: Element | undefined, at: number): Range | undefined {
  const from = heading ? page.startOf(heading) : 0;
  if (at < from || at - from > REPLACEMENT_REACH) return undefined;
  const notice = [...page.lines(from, at)].find(({ line, start }) => {
    const found = line.length <= LONGEST_NOTICE && SOLD_OUT.exec(line);
    const outward = found ? page.ancestry(page.elementAt(start + found.index)) : undefined;
    return outward?.every((it) => !isHidden(it) && it.name !== "option");
  });
  const card = notice && page.ancestry(page.elementAt(at)).findLast((it) => page.startOf(it) > notice.start);
  if (!card) return undefined;
  const links = [card, ...descendantsOf(card)].filter((it) => leadsAway(it) && page.startOf(it) <= at);
  // A product that is only sold out may keep its price, below a link to its maker or its reviews.
  const isCard = links.some((link) => GONE.test(notice.line) || isCardLink(page, link, links, at));
  return isCard ? [page.startOf(card), page.endOf(card)] : undefined;
}
