import { type Document, isHtml } from "./document.ts";
import type { Element } from "./element.ts";
import { isPermalink, type Layout } from "./layout.ts";

/** What stands under a heading, an entry of a definition list or a table, or a page of a PDF. */
export interface Section {
  /** From 1 to 6 for a heading, and `ENTRY_LEVEL` for an entry. */
  level: number;
  title: string;
  /** A fragment that opens the page at it or, if the page has none for it, at the section around it. */
  anchor?: string;
  /** Its blocks, with those of the sections within it: from `start` up to `end`. */
  start: number;
  end: number;
}

export const ENTRY_LEVEL = 7;

/** In characters. */
const SHORTEST_EXPLANATION = 40;

const nameOf = (element: Element): string | undefined =>
  element.attribute("id") || (element.name === "a" && element.attribute("name")) || undefined;

const within = ({ elements, index, endIndex }: Element): Element[] => elements.slice(index, endIndex);

const BOXES = new Set(["dd", "li", "aside", "nav", "blockquote", "figure"]);
const REMARK = /^(note|tip|important|warning|caution|admonition)( |$)/;

/** A heading such as "Note" labels a remark within a section, and starts none. */
const labelsRemark = (heading: Element): boolean => REMARK.test(heading.parent!.attribute("class") ?? "");

/** A heading in a box, such as a card in a list, ends with that box and ends no section outside it. */
function boxAround(heading: Element): Element {
  let box = heading.parent!;
  while (box.parent && !BOXES.has(box.name)) box = box.parent;
  return box;
}

/** What starts a section. It ends with its `box` at the latest. */
interface Opening {
  label: Element;
  level: number;
  box: Element;
}

/** A table row that starts with a name in code and goes on to explain it is an entry too. */
function rowEntry(row: Element, layout: Layout): Opening | undefined {
  const start = layout.startOf(row);
  for (let at = row.index + 1; at < row.endIndex && layout.startOf(row.elements[at]!) <= start; at++) {
    const label = row.elements[at]!;
    if (label.name !== "code") continue;
    return layout.endOf(row) - layout.endOf(label) >= SHORTEST_EXPLANATION
      ? { label, level: ENTRY_LEVEL, box: row.parent! }
      : undefined;
  }
  return undefined;
}

function openingAt(element: Element, layout: Layout): Opening | undefined {
  if (element.name === "dt") return { label: element, level: ENTRY_LEVEL, box: element.parent! };
  if (element.name === "tr") return rowEntry(element, layout);
  if (element.tag.kind !== "heading" || labelsRemark(element)) return undefined;
  return { label: element, level: Number(element.name[1]), box: boxAround(element) };
}

/** Finds the fragment that leads to a heading. Of elements with one name, a browser opens the first. */
function anchorFinder({ elements }: Document, layout: Layout): (heading: Element) => string | undefined {
  const named = new Map<string, Element>();
  for (const element of elements) {
    const name = nameOf(element);
    if (name && !named.has(name)) named.set(name, element);
  }
  return (heading) => {
    // A row without a name of its own opens at its section, where its table is explained.
    if (heading.name === "tr") return named.get(nameOf(heading) ?? "") === heading ? nameOf(heading) : undefined;
    const start = layout.startOf(heading);
    // Before it, with no text between: its wrappers, and empty targets.
    const before: Element[] = [];
    for (let at = heading.index - 1; at > 0 && layout.startOf(elements[at]!) >= start - 1; at--) {
      if (layout.startOf(elements[at]!) === start || layout.textOf(elements[at]!) === "") before.push(elements[at]!);
    }
    const inner = within(heading);
    const wrappers = before.filter(({ endIndex }) => endIndex > heading.index);
    const names = [heading, ...wrappers, ...inner, ...before].flatMap((element) => {
      const name = nameOf(element);
      return name && named.get(name) === element ? name : [];
    });
    const permalink = inner.find(isPermalink)?.attribute("href")?.split("#")[1];
    return names.find((name) => name === permalink) ?? names[0];
  };
}

function pagesOf({ elements }: Document, layout: Layout): Section[] {
  return elements
    .filter(({ name }) => name === "section")
    .flatMap((page, at) => {
      const [start, end] = [layout.blockAt(layout.startOf(page)), layout.blockAt(layout.endOf(page))];
      return start < end ? { level: 1, title: `Page ${at + 1}`, anchor: nameOf(page), start, end } : [];
    });
}

/** A document's sections, in order. `layout` is that of its root. */
export function sectionsOf(document: Document, layout: Layout): Section[] {
  if (!isHtml(document)) return document.format === "pdf" ? pagesOf(document, layout) : [];
  const anchorOf = anchorFinder(document, layout);
  const sections: Section[] = [];
  const open: { section: Section; box: Element }[] = [];
  for (let at = 0; at < document.elements.length; at++) {
    const element = document.elements[at]!;
    const opening = openingAt(element, layout);
    const title = opening && layout.textOf(opening.label).replaceAll("\n", " ");
    if (!title) continue;
    const { level, box } = opening;
    at = element.endIndex - 1;
    const anchor = anchorOf(element);
    const isLink = (inner: Element): unknown => inner.attribute("href") && layout.textOf(inner) === title;
    // A line of a table of contents.
    if (level === ENTRY_LEVEL && !anchor && within(element).some(isLink)) continue;
    const start = layout.blockAt(layout.startOf(element));
    for (let last = open.at(-1); last; last = open.at(-1)) {
      if (last.section.end > start && (last.box !== box || last.section.level < level)) break;
      last.section.end = Math.min(last.section.end, start);
      open.pop();
    }
    const outer = open.at(-1)?.section;
    const end = layout.blockAt(layout.endOf(box));
    // Terms that follow each other share a definition.
    const twin =
      element.name === "dt" && sections.at(-1)?.level === ENTRY_LEVEL && sections.at(-1)!.start === start - 1;
    const section = {
      level,
      title,
      anchor: anchor ?? (twin ? sections.at(-1) : outer)?.anchor,
      start,
      end,
    };
    sections.push(section);
    open.push({ section, box });
  }
  return sections;
}
