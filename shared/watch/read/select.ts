import type { Document } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";
import { textOf } from "../../page/layout.ts";
import * as css from "../../page/select.ts";

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** An element's text on one line. */
export const wordsOf = (element: Element): string => textOf(element).replaceAll("\n", " ");

/** Whether a whole text fits a template, in which `#` stands for a number and `*` for anything. */
function fits(text: string, template: string): boolean {
  const parts = template.split("*");
  let from = 0;
  // Each part at its first place, so that nothing is tried twice.
  return parts.every((part, at) => {
    const source = escapeRegExp(part).replace(/#+/g, "\\d+(?:[.,]\\d+)*") + (at === parts.length - 1 ? "$" : "");
    const search = new RegExp(source, at === 0 ? "y" : "g");
    search.lastIndex = from;
    const isFound = search.test(text);
    from = search.lastIndex;
    return isFound;
  });
}

/** `p:text-like("Updated at #:#")` finds an element by its words, wherever it moves. */
const PSEUDOS = {
  "text-like": (element: Element, template?: string | null): boolean =>
    fits(wordsOf(element), (template ?? "").replace(/^(["'])(.*)\1$/s, "$2")),
};

export const select = (document: Document, selector: string): Element[] => css.select(document, selector, PSEUDOS);

/** Throws a `Refusal` for a selector that is not valid. */
export const checkSelector = (selector: string): void => css.checkSelector(selector, PSEUDOS);

/** Whether an entry of `ignore` is an XPath. No CSS selector begins so. */
export const isXPath = (selector: string): boolean => /^\(*\.?\//.test(selector);
