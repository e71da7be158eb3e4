import { linkMarker } from "../../index/markers.ts";
import { placesIn, positionsOf, readPlaces } from "../../index/positions.ts";
import { ARRAY_BYTES, holds, MAX_COUNT } from "../../index/postings.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { pagesAmong } from "../../index/targets.ts";
import { countHolders, type Positioned, readPositioned } from "../../index/term-reader.ts";
import { type Clause, type Form, keyOf, type Phrase } from "../query/query.ts";
import { boundAbove, impactOf, type List } from "./scores.ts";

/** The pages that others link to by a clause. New pages link to old ones, so this is not kept by segment. */
export interface Inlinks {
  /** In rising order. */
  pages: Uint32Array;
  /** For each, how many do, and the bound on its impact with them. */
  sources: Uint16Array;
  bounds: Uint8Array;
  /** How many of them lack the clause themselves. */
  lacking: number;
}

export const NO_INLINKS: Inlinks = {
  pages: new Uint32Array(0),
  sources: new Uint16Array(0),
  bounds: new Uint8Array(0),
  lacking: 0,
};

/** The page's place among those that are linked to, or -1. */
export function placeAmong({ pages }: Inlinks, page: number): number {
  let low = 0;
  for (let high = pages.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (pages[middle]! < page) low = middle + 1;
    else high = middle;
  }
  return low < pages.length && pages[low] === page ? low : -1;
}

export function sourcesOf(inlinks: Inlinks, page: number): number {
  const place = placeAmong(inlinks, page);
  return place < 0 ? 0 : inlinks.sources[place]!;
}

/** A word that is in the links of more pages than this says little about any, and would be slow to count. */
const MOST_SOURCES = 5000;
/** Each costs a read of its terms, and a prefix may have hundreds. */
const MOST_FORMS_LINKED = 8;

/** What V8 takes for an item of an array. */
const TARGET_BYTES = 12;

/** A target for each page of the segment that links to it with all of the markers' terms. */
async function targetsIn(segment: SegmentReader, markers: string[]): Promise<number[]> {
  const lists = await Promise.all(markers.map((marker) => readPositioned(segment, marker)));
  const [{ postings, gaps }, ...rest] = lists.sort((a, b) => a.postings.size - b.postings.size) as [
    Positioned,
    ...Positioned[],
  ];
  const others = rest.map(({ postings, gaps }) => ({ postings: [postings], positions: [positionsOf(gaps, postings)] }));
  const targets: number[] = [];
  for (let at = 0, start = 0; at < postings.size; at++) {
    const first = targets.length;
    start = readPlaces(gaps, start, postings.counts[at]!, targets, first);
    for (const other of others) {
      const ofOther = placesIn(other, postings.rows[at]!);
      targets.push(...targets.splice(first).filter((target) => ofOther.includes(target)));
    }
  }
  return targets;
}

async function countLinking(index: Snapshot, marker: string): Promise<number> {
  const counts = await index.bySegment(
    `holders ${marker}`,
    (segment) => countHolders(segment, marker),
    () => 0,
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

async function targetsOf(index: Snapshot, terms: Phrase): Promise<number[][]> {
  const markers = terms.map(linkMarker);
  const fewest = Math.min(...(await Promise.all(markers.map((marker) => countLinking(index, marker)))));
  if (fewest === 0 || fewest > MOST_SOURCES) return [];
  const bytesOf = ({ length }: number[]): number => length * TARGET_BYTES;
  return index.bySegment(`targets ${terms.join(" ")}`, (segment) => targetsIn(segment, markers), bytesOf);
}

/** For each target, how many pages link to it by one of the forms. */
async function countSources(index: Snapshot, forms: Form[]): Promise<Map<number, number>> {
  const all = await Promise.all(forms.slice(0, MOST_FORMS_LINKED).map(({ phrase }) => targetsOf(index, phrase)));
  const counts = new Map<number, number>();
  for (const targets of all.flat())
    for (const target of targets) counts.set(target, Math.min((counts.get(target) ?? 0) + 1, MAX_COUNT));
  return counts;
}

/** `list` is the clause's own. One that a page must have, or lack, is sought in its own text alone. */
export function inlinksOf(index: Snapshot, clause: Clause, list: Promise<List>): Inlinks | Promise<Inlinks> {
  if (!index.hasLinks || clause.need !== "wanted" || clause.forms.some(({ inTitle }) => inTitle)) return NO_INLINKS;
  return index.derived(`inlinks ${keyOf(clause)}`, async () => {
    const [own, counts] = await Promise.all([list, countSources(index, clause.forms)]);
    const linked = await pagesAmong(index, counts);
    const pages = Uint32Array.from(linked.keys()).sort();
    const inlinks = { pages, sources: new Uint16Array(pages.length), bounds: new Uint8Array(pages.length), lacking: 0 };
    pages.forEach((page, at) => {
      inlinks.sources[at] = linked.get(page)!;
      inlinks.bounds[at] = boundAbove(impactOf(index, own, page, inlinks.sources[at]!));
      if (!holds(own, page)) inlinks.lacking++;
    });
    return [inlinks, 3 * ARRAY_BYTES + 7 * pages.length];
  });
}
