import type { Element } from "../../../page/element.ts";
import { GONE, SUGGESTIONS } from "../wording.ts";
import { descendantsOf, isHeading, isHidden, isImage, leadsAway } from "./elements.ts";
import type { PageText } from "./page-text.ts";

export type Range = [start: number, end: number];

export const LONGEST_NOTICE = 200;
/** Beyond this, a line that mentions related products is prose and not their heading. */
const LONGEST_HEADING = 60;

const MAX_SECTIONS = 100;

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
  const showsProducts =
    body &&
    [body, ...descendantsOf(body)].some(
      (it) => leadsAway(it) || isImage(it) || (isHeading(it) && page.startOf(it) > from),
    );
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
    if (end && ranges.push([from, end]) === MAX_SECTIONS) break;
  }
  return ranges;
}
