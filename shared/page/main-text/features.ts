import type { Element } from "../element.ts";
import type { PageType } from "../page.ts";
import { Hint } from "./hints.ts";
import { bestOf, type Measure, type Measures, type Span } from "./measures.ts";
import { headlineOf } from "./story.ts";

/** What the model is told of a block, by the block's index. */
export type Feature = (at: number) => number;
export type Features = Record<string, Feature>;

/** A block's surroundings are the smallest regions around it with at least this many characters. */
const SURROUNDINGS = { near: 120, far: 3000 };
const HINTS = [
  "navigation",
  "aside",
  "ancillary",
  "comments",
  "main",
  "article",
  "product",
  "card",
  "filter",
  "review",
  "description",
  "message",
  "member",
  "content",
  "quotation",
  "related",
] as const;
const MENU = { leastLinkShare: 0.5, mostProseShare: 0.3 };
const STYLE_DEPTH = 3;

/** For each block, the first of the regions that holds it. Each block is set once, however deep they are nested. */
function innermost(page: Measures, regions: Span[]): (Span | undefined)[] {
  const around: (Span | undefined)[] = new Array(page.whole.end).fill(undefined);
  const takenUpTo = new Int32Array(page.whole.end);
  for (const region of regions) {
    for (let at = region.start; at < region.end; at = takenUpTo[at] || at + 1) around[at] ??= region;
    takenUpTo[region.start] = region.end;
  }
  return around;
}

function ownFeatures(page: Measures): Features {
  const { blocks, linked, layout } = page.segments;
  const firstWith = new Map<string, number>();
  const copies = new Int32Array(blocks.length);
  const first = blocks.map(({ text }, at) => {
    const known = firstWith.get(text) ?? at;
    if (copies[known]!++ === 0) firstWith.set(text, at);
    return known;
  });
  const isNamed =
    (name: string): Feature =>
    (at) =>
      Number(layout.blocks[at]!.element.name === name);
  return {
    length: (at) => blocks[at]!.text.length,
    linkShare: (at) => linked[at]! / blocks[at]!.text.length,
    isHeading: (at) => Number(blocks[at]!.heading),
    isHeadline: isNamed("h1"),
    isParagraph: isNamed("p"),
    isListItem: isNamed("li"),
    endsSentence: (at) => Number(".!?。".includes(blocks[at]!.text.at(-1)!)),
    copies: (at) => copies[first[at]!]!,
    isCopy: (at) => Number(first[at] !== at),
  };
}

/** Equal for elements that one template wrote: the posts of a thread, or the names in a listing. */
function styleOf(element: Element): number {
  let style = 0;
  for (let it: Element | undefined = element, up = 0; it && up < STYLE_DEPTH; it = it.parent, up++) {
    // Later classes tell of state, and digits of the single entry.
    const classes = it.attribute("class") ?? "";
    style = (Math.imul(style, 31) + it.tag.id) & 0xfffffff;
    for (let at = 0; at < classes.length && classes.charCodeAt(at) > 0x39; at++)
      style = (Math.imul(style, 31) + classes.charCodeAt(at)) & 0xfffffff;
  }
  return style;
}

function styleFeatures(page: Measures, share: Measure): Features {
  const { blocks, linked, layout } = page.segments;
  const styles = new Map<number, Span & { count: number; length: number; linked: number; share: number }>();
  const alike = layout.blocks.map(({ element }, at) => {
    const key = styleOf(element);
    const style = styles.get(key) ?? { start: at, end: at, count: 0, length: 0, linked: 0, share: 0 };
    if (style.count++ === 0) styles.set(key, style);
    style.end = at + 1;
    style.length += blocks[at]!.text.length;
    style.linked += linked[at]!;
    style.share += share({ start: at, end: at + 1 });
    return style;
  });
  return {
    "style.count": (at) => alike[at]!.count,
    "style.meanLength": (at) => alike[at]!.length / alike[at]!.count,
    "style.linkShare": (at) => alike[at]!.linked / alike[at]!.length,
    "style.share": (at) => alike[at]!.share,
    "style.reach": (at) => share(alike[at]!),
  };
}

/**
 * The blocks that the model is asked about: all but the hidden ones and the plain menus, which are half of a page's.
 * Links to related pages are such a menu, except in a listing.
 */
export function candidatesOf(page: Measures, type: PageType): number[] {
  const isMenu = (region: Span): boolean =>
    page.linkShare(region) > MENU.leastLinkShare && page.prose(region) <= page.prose(page.whole) * MENU.mostProseShare;
  const inMenu = page.coverage(page.hinted(Hint.navigation | (type === "listing" ? 0 : Hint.related)).filter(isMenu));
  return [...page.segments.blocks.keys()].filter((at) => !inMenu[at] && !page.hidden[at]);
}

/** Changing them means training again: see scripts/train. A share is of the text of the page's `candidates`. */
export function featuresOf(page: Measures, candidates: number[], type: PageType, title: string): Features {
  const { blocks, regions } = page.segments;
  const { whole } = page;
  const isCandidate = new Uint8Array(whole.end);
  for (const at of candidates) isCandidate[at] = 1;
  const shareBy = (valueAt: Feature): Measure => {
    const sum = page.summing((at) => (isCandidate[at] ? valueAt(at) : 0));
    const total = sum(whole) || 1;
    return (span) => sum(span) / total;
  };
  const share = shareBy((at) => blocks[at]!.text.length);
  const proseShare = shareBy((at) => page.proseAt(at));
  const headline = headlineOf(page, title);
  const main = bestOf(page.hinted(Hint.main), page.length);

  const features: Features = {
    ...ownFeatures(page),
    ...styleFeatures(page, share),
    nextLength: (at) => blocks[at + 1]?.text.length ?? 0,
    place: (at) => share({ start: 0, end: at }),
    proseBefore: (at) => proseShare({ start: 0, end: at }),
    proseAfter: (at) => proseShare({ start: at + 1, end: whole.end }),
    fromHeadline: (at) => (headline === undefined ? 0 : share({ start: headline, end: at })),
    isOutsideMain: (at) => Number(main !== undefined && (at < main.start || at >= main.end)),
  };
  for (const it of ["news", "company", "shop", "forum", "listing"]) features[`page.${it}`] = () => Number(type === it);
  for (const [name, least] of Object.entries(SURROUNDINGS)) {
    const around = innermost(
      page,
      regions.filter((it) => it.end > it.start + 1 && page.length(it) >= least),
    );
    const spanOf = (at: number): Span => around[at] ?? whole;
    features[`${name}.share`] = (at) => share(spanOf(at));
    features[`${name}.proseShare`] = (at) => proseShare(spanOf(at));
    features[`${name}.linkShare`] = (at) => page.linkShare(spanOf(at));
    features[`${name}.meanLength`] = (at) => page.length(spanOf(at)) / (spanOf(at).end - spanOf(at).start);
  }
  // A name says less of a region that is most of the page, and nothing of a block outside it.
  for (const name of HINTS) {
    const around = innermost(page, page.hinted(Hint[name]));
    features[`in.${name}`] = (at) => (around[at] ? 1.01 - share(around[at]) : 0);
  }
  return features;
}
