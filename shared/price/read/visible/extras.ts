import type { Element } from "../../../page/element.ts";
import { ASIDE_BEFORE, EXTRA, FREE_PRICE, NAMED_ASIDE, NAMED_EXTRA, NAMED_PRICE } from "../wording.ts";
import type { PriceCandidate } from "./candidates.ts";
import { descendantsOf, isHeading, isHidden, namesOf } from "./elements.ts";
import type { Landmarks } from "./landmarks.ts";
import type { PageText } from "./page-text.ts";
import { LONGEST_CARD } from "./position.ts";

/** Beyond this, a line that mentions a bundle is prose and not its title. */
const LONGEST_TITLE = 100;

const isTickBox = (element: Element): boolean => element.name === "input" && element.attribute("type") === "checkbox";

/** Whether a box says of itself that it sells something beside the product, or the product with something else. */
function sellsExtra(page: PageText, box: Element, at: number, name: string): boolean {
  const [title = ""] = page.text.slice(page.startOf(box), at).trim().split("\n");
  const said = title.length <= LONGEST_TITLE ? EXTRA.exec(title)?.[0] : undefined;
  const named = NAMED_EXTRA.exec(namesOf(box))?.[0];
  // A product may itself be a bundle.
  if ([said, named].some((word) => word && !name.includes(word.toLowerCase()))) return true;
  return (
    box.name === "label" &&
    (box.parent && page.sizeOf(box.parent) === page.sizeOf(box) ? descendantsOf(box.parent) : descendantsOf(box)).some(
      isTickBox,
    )
  );
}

/** The prices of add-ons and bundles. */
export function findExtras(page: PageText, { headings }: Landmarks, candidates: PriceCandidate[]): PriceCandidate[] {
  const name = headings[0] ? page.textOf(headings[0]).toLowerCase() : "";
  const isApart = (box: Element): boolean =>
    box.name !== "body" && !headings.some((it) => page.holds(box, page.endOf(it) - 1));
  const isUnderTitle = (box: Element, at: number): boolean => {
    const above = page.ancestry(page.elementAt(Math.max(0, page.startOf(box) - 2))).find(isHeading);
    const isOwn = above !== undefined && above.parent === box.parent && !headings.includes(above);
    return isOwn && sellsExtra(page, above, Math.min(at, page.endOf(above)), name);
  };
  return candidates.filter(({ element, at }) =>
    page
      .ancestry(element, LONGEST_CARD)
      .filter(isApart)
      .some((box) => sellsExtra(page, box, at, name) || isUnderTitle(box, at)),
  );
}

/** Whether "Free" stands where the product's price would, ahead of every amount below its name. */
export function isFree(page: PageText, { headings }: Landmarks, candidates: PriceCandidate[]): boolean {
  const from = headings[0] ? page.startOf(headings[0]) : page.text.length;
  const to = candidates.find(({ at }) => at > from)?.at ?? page.text.length;
  return page.elements.some((element) => {
    if (page.sizeOf(element) > 30 || page.startOf(element) < from || page.startOf(element) > to) return false;
    if (!FREE_PRICE.test(page.textOf(element)) || !NAMED_PRICE.test(namesOf(element))) return false;
    const box = page.ancestry(element, LONGEST_TITLE);
    return !box.some((it) => isHidden(it) || NAMED_ASIDE.test(namesOf(it)) || ASIDE_BEFORE.test(page.textOf(it)));
  });
}
