import type { Element } from "../../../page/element.ts";

const NAMING = "class id itemprop data-testid data-test data-test-id data-qa data-price-type".split(" ");
const names = new WeakMap<Element, string>();

/** What its authors call an element, as words in lower case: "oldPrice" and "old-price" are both "old price". */
export function namesOf(element: Element): string {
  if (!names.has(element)) {
    const given = NAMING.flatMap((name) => element.attribute(name) || []).join(" ");
    names.set(element, given.replace(/(?<=[a-z])(?=[A-Z])|[-_]+/g, " ").toLowerCase());
  }
  return names.get(element)!;
}

/** Also by the class names that frameworks hide with, since a page's style sheets are not fetched. */
export function isHidden(element: Element): boolean {
  const classes = element.attribute("class") ?? "";
  // "d-none d-md-block" hides on phones only.
  const isNamedHidden =
    /(^|\s)(\w{1,3}-|is-)?(hidden|hide|d-none)(\s|$)/.test(classes) &&
    !/(md|lg|sm)[-:](block|flex|inline)/.test(classes);
  return element.hidden || isNamedHidden;
}

export const isStruck = (element: Element): boolean =>
  /^(del|s|strike)$/.test(element.name) || /line-through/.test(element.attribute("style") ?? "");

export const isImage = ({ name }: Element): boolean => name === "img";

export const isHeading = ({ tag }: Element): boolean => tag.kind === "heading";

export const leadsAway = (element: Element): boolean =>
  element.name === "a" && /^(?!#|javascript:)./i.test(element.attribute("href") ?? "");

export const descendantsOf = ({ elements, index, endIndex }: Element): Element[] => elements.slice(index + 1, endIndex);

/** A short selector that tells a person which element is meant. */
export function describeElement(element: Element): string {
  const classes = element.attribute("class")?.trim().split(/\s+/).slice(0, 2).join(".");
  const id = element.attribute("id");
  return (element.name + (id ? `#${id}` : classes ? `.${classes}` : "")).slice(0, 100);
}
