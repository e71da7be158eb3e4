import type { Document } from "../index/document.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { Refusal } from "../text/refusal.ts";
import { normaliseUrl } from "../text/url.ts";
import { keyOfPublicId } from "./file-names.ts";
import { sectionOf } from "./hits.ts";
import { endOf } from "./passage.ts";
import { findPage } from "./similar.ts";

const MOST_SECTIONS = 60;

/** The page that an id names, or the page and anchor of a section's address. An id may hold a "#" of its own. */
export function findAddress(index: Snapshot, given: string): { document: number; anchor?: string } {
  const named = index.find(given) ?? index.find(given, keyOfPublicId(given));
  if (named !== undefined) return { document: named };
  const [, id = "", anchor] = /^([^#]*)#?(.*)$/s.exec(given)!;
  return { document: index.find(normaliseUrl(id) ?? id) ?? findPage(index, id), anchor };
}

export interface PageText {
  text: string;
  /** Where `text` starts in the page's main text. */
  offset: number;
  /** The offset to ask for next. Absent at the end of the page, or of the section asked for. */
  next?: number;
  /** Of all the page's main text. */
  length: number;
  /** The section asked for. */
  section?: { title: string; url: string };
  /** With the first of several parts: the sections further on. Of more than 60, the outermost. */
  sections?: { title: string; url: string }[];
}

/** The places of the passage that has an anchor, and of the first that is not within its section. */
function findSection({ passages = [] }: Document, anchor: string): [number, number] {
  const place = passages.findIndex(
    (each) =>
      each.anchor !== undefined && [each.anchor, encodeURI(Buffer.from(each.anchor).toString())].includes(anchor),
  );
  if (place < 0) throw new Refusal(`The page has no section "#${anchor}". Leave that out to read it all.`, "not-found");
  // Entries that have no anchor of their own share the one before them.
  const after = passages.findIndex(
    (each, at) => at > place && (each.parent ?? -1) < place && each.anchor !== passages[place]!.anchor,
  );
  return [place, after < 0 ? passages.length : after];
}

function sectionsBetween(document: Document, from: number, to: number): NonNullable<PageText["sections"]> {
  const { passages = [] } = document;
  const depthOf = (place: number | undefined): number =>
    place === undefined ? 0 : 1 + depthOf(passages[place]!.parent);
  const firstPlaces = new Map([...passages.entries()].reverse().map(([place, { anchor }]) => [anchor, place]));
  return [...firstPlaces.values()]
    .filter((place) => passages[place]!.start >= from && passages[place]!.start < to)
    .sort((a, b) => depthOf(a) - depthOf(b) || a - b)
    .slice(0, MOST_SECTIONS)
    .sort((a, b) => a - b)
    .flatMap((place) => sectionOf(document, place) ?? []);
}

/** Part of a page's main text, or of one section with those within it. */
export function readText(
  document: Document,
  { anchor, offset = 0, limit }: { anchor?: string; offset?: number; limit: number },
): PageText {
  const { text: all, passages = [] } = document;
  const [place, after] = anchor ? findSection(document, anchor) : [-1, passages.length];
  const first = passages[place]?.start ?? 0;
  const text = all.slice(0, passages[after]?.start);
  const start = Math.min(Math.max(offset, first), text.length);
  const end = endOf(text, start, limit);
  const next = end < text.length ? end : undefined;
  return {
    section: sectionOf(document, place),
    text: text.slice(start, end),
    offset: start,
    next,
    length: all.length,
    sections: next !== undefined && start === first ? sectionsBetween(document, next, text.length) : undefined,
  };
}
