import { dateOf } from "../date.ts";
import type { Document } from "../document.ts";
import { type Element, isElement } from "../element.ts";
import { isPermalink, type Layout, layOut } from "../layout.ts";
import { type ElementLink, linksOf } from "../links.ts";
import { isBlock } from "../markup/tags.ts";
import type { Block } from "../page.ts";
import { hintsOf } from "./element-hints.ts";
import { Hint } from "./hints.ts";

/** An element that holds whole blocks: those from `start` up to `end`. */
export interface Region {
  start: number;
  end: number;
  hints: number;
}

/** A page cut into blocks and regions, before anything is decided about them. */
export interface Segments {
  blocks: Block[];
  /** For each block, how many of its characters are in links. */
  linked: number[];
  layout: Layout;
  /** Each comes after those within it. */
  regions: Region[];
  links: ElementLink[];
  /** The hints of all its elements together. */
  hints: number;
  /** What its `time` elements say, and where. */
  times: { date: string; block: number }[];
}

const isCode = (name: string): boolean => name === "code" || name === "pre" || name === "kbd" || name === "samp";

/** Hidden menus and tabs are kept, for their links and since a click shows them. Hidden words within a line are not. */
const isHiddenPhrase = ({ hidden, tag, children }: Element): boolean =>
  hidden && !isBlock(tag) && !children.some((child) => isElement(child) && isBlock(child.tag));

const isWithinPage = (href: string, url: string): boolean =>
  href.startsWith("#") ||
  (href.includes("#") && URL.parse(href, url || undefined)?.href.startsWith(`${url}#`) === true);

function linkedLengths(layout: Layout, links: ElementLink[], blocks: Block[], url: string): number[] {
  const linked: number[] = new Array(blocks.length).fill(0);
  let counted = 0;
  for (const { element, block, href } of links) {
    // A heading that links to itself is still a heading.
    if (blocks[block]?.heading && isWithinPage(href, url)) continue;
    const from = Math.max(counted, layout.startOf(element));
    const to = layout.endOf(element);
    for (let at = block; from < to && at < blocks.length && layout.blocks[at]!.start < to; at++) {
      const { start, text } = layout.blocks[at]!;
      linked[at]! += Math.max(0, Math.min(to, start + text.length) - Math.max(from, start));
    }
    counted = Math.max(counted, to);
  }
  return linked;
}

export function segment(document: Document): Segments {
  const { root, elements } = document;
  const layout = layOut(root, { showHidden: true, omit: new Set(elements.filter(isHiddenPhrase)) });
  const blocks = layout.blocks.map(({ text }) => ({ text, heading: false, main: true }));
  const segments: Segments = {
    blocks,
    linked: [],
    layout,
    regions: [],
    links: linksOf(document, layout),
    hints: 0,
    times: [],
  };
  const { regions } = segments;
  const open: Region[] = [];
  let first = 0;
  for (let at = 1; at < elements.length; ) {
    const element = elements[at]!;
    const { kind, name } = element.tag;
    // Within code, "comment" is a colour.
    at = kind === "unseen" || isCode(name) ? element.endIndex : at + 1;
    const from = layout.startOf(element);
    const to = layout.endOf(element);
    while (first < blocks.length && layout.blocks[first]!.start < from) first++;
    const date = name === "time" && dateOf(element.attribute("datetime") ?? "");
    if (date) segments.times.push({ date, block: layout.blockAt(from) });
    // Within a line only words matter.
    const isNamed =
      kind !== "inline" || layout.blocks[first]?.start === from || (from === to && layout.text[from] !== " ");
    const hints = (isNamed ? hintsOf(element) : 0) | (element.hidden ? Hint.hidden | Hint.navigation : 0);
    segments.hints |= hints;
    if (name === "a" && element.parent!.tag.kind === "heading" && isPermalink(element))
      segments.hints |= Hint.permalink;
    if (first === blocks.length || to <= layout.blocks[first]!.start) continue;
    const firstEnd = layout.blocks[first]!.start + blocks[first]!.text.length;
    const end = to > firstEnd ? layout.blockAt(to) : first + Number(to === firstEnd);
    if (kind === "heading") for (let block = first; block < end; block++) blocks[block]!.heading = true;
    if (end - first <= (hints === 0 ? 1 : 0)) continue;
    while (open.length > 0 && open.at(-1)!.end <= first) regions.push(open.pop()!);
    open.push({ start: first, end, hints });
  }
  regions.push(...open.reverse());
  segments.linked = linkedLengths(layout, segments.links, blocks, document.url);
  return segments;
}
