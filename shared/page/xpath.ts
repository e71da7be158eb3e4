import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import xpath, { type XPathEvaluateOptions, type XPathEvaluator, type XPathFunction, type XPathNodeSet } from "xpath";
import { Refusal, reasonOf } from "../text/refusal.ts";
import type { Document } from "./document.ts";
import type { Element } from "./element.ts";
import { htmlDocument } from "./formats/html.ts";
import { type DomNode, domOf, namespacesDeclaredBy } from "./markup/dom.ts";

/** An element, or a text with the element that it was found at: an attribute's, a text node's or a function's. */
export interface Match {
  element: Element;
  text?: string;
  isAttribute?: boolean;
}

/** Runs a path from an element, or from the top. Throws a `Refusal` for one that cannot be run. */
export type XPathSelector = (path: string, from?: Element) => Match[];

/** A predicate is run on every node, so its pattern is compiled once. */
const patterns = new LRUCache<string, RE2JS>({ max: 50, memoMethod: (source) => RE2JS.compile(source) });

/** The functions of XPath 2 that paths most often have. */
const FUNCTIONS: Record<string, XPathFunction> = {
  "lower-case": (_, text) => text!.stringValue().toLowerCase(),
  "upper-case": (_, text) => text!.stringValue().toUpperCase(),
  "ends-with": (_, text, end) => text!.stringValue().endsWith(end!.stringValue()),
  matches: (_, text, pattern, flags) =>
    patterns.memo(`(?${flags?.stringValue() ?? ""}:${pattern!.stringValue()})`).test(text!.stringValue()),
};

/** A browser puts a `tbody` between a table and its rows, and a path written from the source has none. */
const ROW_OF_TABLE = /(\btable(?:\[[^\]]*\])*)\/tr\b/g;

const refusal = (path: string, error: unknown): Refusal =>
  new Refusal(`"${path}" is not an XPath 1.0 expression: ${reasonOf(error)}`);

/** Names match as the document writes them. A prefix that it lacks stands for its default namespace. */
export function xpathSelectorOf({ root, elements, format }: Document): XPathSelector {
  const nodes = domOf(root);
  const declared = new Map(elements.flatMap(namespacesDeclaredBy).reverse());
  const isWritten = (prefix: string): boolean =>
    prefix === "xml" || elements.some(({ name }) => name.startsWith(`${prefix}:`));
  const namespaceOf = (prefix: string): string => (isWritten(prefix) ? prefix : (declared.get("") ?? prefix));
  const options: XPathEvaluateOptions = {
    allowAnyNamespaceForNoPrefix: true,
    isHtml: format !== "xml",
    functions: FUNCTIONS,
    namespaces: (prefix) => declared.get(prefix) ?? declared.set(prefix, namespaceOf(prefix)).get(prefix),
  };
  const parsed = new Map<string, XPathEvaluator>();
  return (path, from = root) => {
    try {
      if (!parsed.has(path))
        parsed.set(path, xpath.parse(format === "xml" ? path : path.replace(ROW_OF_TABLE, "$1/tbody/tr")));
      const result = parsed.get(path)!.evaluate({ ...options, node: nodes[from.index] as never });
      if (!("toArray" in result)) return result.stringValue() ? [{ element: from, text: result.stringValue() }] : [];
      return ((result as XPathNodeSet).toArray() as unknown as DomNode[]).map((node) => ({
        element: node.element,
        text: node.nodeValue ?? undefined,
        isAttribute: node.ownerElement !== undefined,
      }));
    } catch (error) {
      throw refusal(path, error);
    }
  };
}

/** Throws a `Refusal` for what is not an XPath expression. */
export function checkXPath(path: string): void {
  const select = xpathSelectorOf(htmlDocument("<p>"));
  select(path);
  // A function is looked up only when it is called, which in a predicate takes a page that matches.
  for (const name of path
    .replace(/"[^"]*"|'[^']*'/g, "")
    .match(/\b(?!(?:and|or|div|mod)\s*\()(?<!-)[a-z][\w-]*(?=\s*\()/g) ?? []) {
    try {
      select(`${name}()`);
    } catch (error) {
      if (reasonOf(error).includes("Unknown function")) throw refusal(path, `it has no function ${name}`);
    }
  }
}
