import { compile, type Options } from "css-select";
import { Refusal, reasonOf } from "../text/refusal.ts";
import type { Document } from "./document.ts";
import { type Element, isElement, rawText } from "./element.ts";

type Node = Element | string;

const adapter: Options<Node, Element>["adapter"] = {
  isTag: (node): node is Element => isElement(node) && node.parent !== undefined,
  getAttributeValue: (element, name) => element.attribute(name),
  hasAttrib: (element, name) => element.attribute(name) !== undefined,
  getChildren: (node) => (isElement(node) ? node.children : []),
  getSiblings: (node) => (isElement(node) && node.parent?.children) || [node],
  getParent: (element) => element.parent ?? null,
  prevElementSibling(node) {
    const { elements, index, parent } = node as Element;
    let before = elements[index - 1]!;
    while (before !== parent && before.parent !== parent) before = before.parent!;
    return before === parent ? null : before;
  },
  getName: (element) => element.name,
  getText: (node) => (isElement(node) ? rawText(node) : node),
  removeSubsets: (nodes) => nodes,
};

/** A caller's own pseudo-classes, by name. */
type Pseudos = Options<Node, Element>["pseudos"];

/** The library counts an element's siblings anew for each one, which takes quadratic time on a long table. */
const NTH = /:nth-(child|of-type)\((\d+)\)/g;

function placeTest(groupOf: (element: Element) => string): (element: Element, place?: string | null) => boolean {
  const places = new Map<Element, number>();
  return (element, place) => {
    const counts = new Map<string, number>();
    for (const sibling of places.has(element) ? [] : element.parent!.children.filter(isElement)) {
      const count = (counts.get(groupOf(sibling)) ?? 0) + 1;
      counts.set(groupOf(sibling), count);
      places.set(sibling, count);
    }
    return places.get(element) === Number(place);
  };
}

function matcherOf(css: string, xmlMode: boolean, own: Pseudos): (element: Element) => boolean {
  const pseudos = { ...own, "counted-child": placeTest(() => ""), "counted-of-type": placeTest(({ name }) => name) };
  try {
    return compile<Node, Element>(css.replace(NTH, ":counted-$1($2)"), { adapter, xmlMode, pseudos });
  } catch (error) {
    throw new Refusal(`"${css}" is not a CSS selector: ${reasonOf(error)}`);
  }
}

/** jQuery's places among all that has matched so far, as in `table:eq(1) td:last`. */
const PLACE = /:(?:(first|last|even|odd)|(eq|nth|lt|gt)\((-?\d+)\))(?![\w-])/;
const PLACES: Record<string, (all: Element[], n: number) => Element[]> = {
  first: (all) => all.slice(0, 1),
  last: (all) => all.slice(-1),
  even: (all) => all.filter((_, at) => at % 2 === 0),
  odd: (all) => all.filter((_, at) => at % 2 === 1),
  eq: (all, n) => all.slice(n, n + 1 || undefined),
  nth: (all, n) => PLACES.eq!(all, n),
  lt: (all, n) => all.slice(0, n),
  gt: (all, n) => all.slice(n).slice(1),
};

/** Blanks what is quoted, escaped or bracketed, but for a number: a colon or a comma there is not the selector's own. */
const outlineOf = (css: string): string =>
  [/\\.|"[^"]*"|'[^']*'/g, /\[[^\]]*\]|\((?!-?\d+\))(?:[^()]|\([^()]*\))*\)/g].reduce(
    (text, inner) => text.replace(inner, ({ length }) => "_".repeat(length)),
    css,
  );

/** Throws a `Refusal` for what is not a CSS selector. */
export function checkSelector(css: string, pseudos?: Pseudos): void {
  select({ format: "html", elements: [] }, css, pseudos);
}

/** The elements that match, in order, hidden or not. As in a browser, none is within a template or a noscript. */
export function select(document: Pick<Document, "format" | "elements">, css: string, pseudos?: Pseudos): Element[] {
  const outline = outlineOf(css);
  const place = PLACE.exec(outline);
  if (place) {
    const start = outline.lastIndexOf(",", place.index) + 1;
    const matched = select(document, css.slice(start, place.index).replace(/(^|[\s>+~])$/, "$1*"), pseudos);
    const chosen = new Set(PLACES[place[1] ?? place[2]!]!(matched, Number(place[3])));
    const name = `placed-${Object.keys(pseudos ?? {}).length}`;
    const placed = `${css.slice(0, start)}:${name}${css.slice(place.index + place[0].length)}`;
    return select(document, placed, { ...pseudos, [name]: (element) => chosen.has(element) });
  }
  const { format, elements } = document;
  const matches = matcherOf(css, format === "xml", pseudos);
  const found: Element[] = [];
  for (let at = 1; at < elements.length && /^(html|office|xml)$/.test(format); ) {
    const element = elements[at]!;
    if (matches(element)) found.push(element);
    at = format === "html" && (element.name === "template" || element.name === "noscript") ? element.endIndex : at + 1;
  }
  return found;
}
