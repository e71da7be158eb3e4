import type { Document } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";

/** Where a line stands in the outline of its text. A line means the same wherever it goes under the same parents. */
export interface Place {
  /** The line that it belongs to, as a status belongs to a name; -1 for none. */
  parent: number;
  /** One of a run of like lines, of which the markup does not say whether they are items, or labels and values. */
  loose?: true;
  /** Directly under the last of a run of headings, where whatever follows the whole run lands too. */
  trailing?: true;
}

/** An element with the elements in it that hold text, or else one line. */
interface Node {
  element?: Element;
  children: Node[];
  first: number;
  last: number;
}

const ITEMS = new Set(["li", "tr", "dt", "option", "article", "item", "entry"]);
/** The rank of what heads others without being one of h1 to h6. */
const LOWEST_RANK = 7;
/** A part of an item with more lines than this is taken for a list, and not for more of its fields. */
const MAX_FIELDS = 6;

/** Short, and with no label of its own: "Sold out", but not "Anchor: sold out", "Anchor,5" or a sentence. */
export const isBareValue = (line: string): boolean => line.length <= 40 && !/: |\p{L}[.!?]$|\p{L}[,;]\S/u.test(line);

function treeOf(elements: Element[]): Node {
  const root: Node = { children: [], first: 0, last: 0 };
  const nodes = new Map<Element, Node>();
  const nodeOf = (element: Element | undefined, line: number): Node => {
    if (!element) return root;
    const parent = nodeOf(element.parent, line);
    const node = nodes.get(element) ?? { element, children: [], first: line, last: line };
    if (!nodes.has(element)) parent.children.push(node);
    nodes.set(element, node);
    node.last = line;
    return node;
  };
  for (const [line, element] of elements.entries())
    nodeOf(element, line).children.push({ children: [], first: line, last: line });
  return root;
}

export function countsOf(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

const isOneLine = ({ first, last }: Node): boolean => first === last;
const tagOf = ({ element }: Node): string => element?.name ?? "";

/** The kind of line that alternates with others and comes before them, as names do with their statuses. */
function labelKindOf(siblings: Node[], kinds: string[], counts: Map<string, number>): string | undefined {
  const first = kinds.findIndex((kind) => counts.get(kind)! > 1);
  const isLabel = (kind: string, at: number): boolean =>
    kind !== kinds[first] || (isOneLine(siblings[at]!) && !ITEMS.has(tagOf(siblings[at]!)) && kinds[at + 1] !== kind);
  return first >= 0 && kinds.every(isLabel) ? kinds[first] : undefined;
}

function headingRank({ name, children }: Element): number | undefined {
  if (/^h[1-6]$/.test(name)) return Number(name[1]);
  const headsRows =
    name === "tr" && children.every((it) => typeof it === "string" || it.name === "th" || it.attribute("colspan"));
  return headsRows || name === "dt" ? LOWEST_RANK : undefined;
}

/** How plain text writes a heading: "Open:", "# Open" or "[Open]". */
const TYPED_HEADING = /:$|^#+ |^\[.+\]$/;

/**
 * The outline of lines from the elements that hold them. Items of a list share a parent, so their order is free.
 * Each field of an item hangs from the one before, so no field can go to another item or place unnoticed.
 */
function outlineOfElements(lines: string[], elements: Element[]): Place[] {
  const places: Place[] = [];
  const kindOf = (node: Node): string =>
    `${tagOf(node)} ${node.element?.attribute("class")?.split(" ", 1)[0] ?? ""} ${elements[node.first]!.name}`;

  /** Places a node's lines under `parent`, and returns the line from which the next field hangs. */
  function place(node: Node, parent: number, inItem: boolean): number {
    const { children } = node;
    if (children.length === 1) return place(children[0]!, parent, inItem || ITEMS.has(tagOf(node)));
    if (children.length === 0) {
      places[node.first] = { parent };
      return node.first;
    }
    const kinds = children.map(kindOf);
    const [kindCounts, tagCounts] = [countsOf(kinds), countsOf(children.map(tagOf))];
    const labelKind = labelKindOf(children, kinds, kindCounts);
    const sections: { rank: number; parent: number }[] = [];
    let [current, lastSection] = [parent, -1];
    for (const [at, child] of children.entries()) {
      const [line, element, oneLine] = [lines[child.first]!, elements[child.first]!, isOneLine(child)];
      const isListed = ITEMS.has(tagOf(child)) || (oneLine && element !== node.element && ITEMS.has(element.name));
      const isLabel = oneLine && !isListed && (kinds[at] === labelKind || TYPED_HEADING.test(line));
      const rank = ((oneLine || element === child.element) && headingRank(element)) || (isLabel && LOWEST_RANK);
      while (rank && (sections.at(-1)?.rank ?? 0) >= rank)
        [current, lastSection] = [sections.pop()!.parent, child.last];
      if (rank) sections.push({ rank, parent: current });
      const isRepeated = kindCounts.get(kinds[at]!)! > 1;
      const hasPeers = inItem
        ? isRepeated && !(oneLine && (at === 0 || isBareValue(line)))
        : isRepeated || tagCounts.get(tagOf(child))! > 2;
      const end = place(child, current, isListed || isRepeated || (inItem && child.last - child.first < MAX_FIELDS));
      if (rank || !(isListed || hasPeers)) current = end;
      else if (oneLine && !isListed) places[child.first]!.loose = true;
    }
    if (lastSection < 0 || inItem) return current;
    for (const it of places.slice(lastSection + 1)) if (it.parent === lastSection) it.trailing = true;
    return parent;
  }

  if (elements.length > 0) place(treeOf(elements), -1, false);
  return places;
}

/** The index of an object in a list that lies in no other, as in `rows[3].name`. It is no part of what a line says. */
export const JSON_INDEX = /(?<=^[^[: ]*)\[\d+\](?=\.)/;

/** Each such object is an item. Any other list's order may be its meaning, so its indexes count. */
function outlineOfJson(lines: string[]): Place[] {
  const items = lines.map((line) => JSON_INDEX.test(line) && line.slice(0, line.indexOf("]")));
  return items.map((item, at) => ({ parent: item && item === items[at - 1] ? at - 1 : -1 }));
}

/** In plain text, an indented line hangs from the one before, and so does each line of a paragraph among others. */
function joinParagraphs(places: Place[], source: string): Place[] {
  const paragraphs = source.split(/\n\s*\n/).map((paragraph) => paragraph.split("\n").filter((line) => line.trim()));
  const areItems = paragraphs.filter(({ length }) => length > 1).length > 1;
  const continues = paragraphs.flatMap((lines) => lines.map((line, at) => at > 0 && (areItems || /^\s/.test(line))));
  // Lines that a filter left out would shift the rest.
  if (continues.length > places.length) return places;
  return places.map((place, at) => (continues[at] ? { parent: at - 1 } : place));
}

/** The outline of a text that was read from a document. A CSV file needs none, since each row is an item. */
export function outlineOf({ format, source }: Document, text: string, elements?: Element[]): Place[] | undefined {
  const lines = text.split("\n");
  if (!elements) return outlineOfJson(lines);
  if (format === "csv") return undefined;
  // Nothing in a PDF says what belongs together, so there each line keeps its meaning only below the one before.
  if (format === "pdf") return lines.map((_, at) => ({ parent: at - 1 }));
  const places = outlineOfElements(lines, elements);
  return format === "text" ? joinParagraphs(places, source) : places;
}
