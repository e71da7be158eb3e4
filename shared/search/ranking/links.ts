import { linkMarker } from "../../index/markers.ts";
import { placesIn, positionsOf } from "../../index/positions.ts";
import { holds, MAX_COUNT } from "../../index/postings.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { pagesAmong } from "../../index/targets.ts";
import { countHolders, readPositioned } from "../../index/term-reader.ts";
import { type Clause, type Form, keyOf, type Phrase } from "../query/query.ts";
import type { List } from "./scores.ts";

/** The pages that others link to by a clause. New pages link to old ones, so this is not kept by segment. */
export interface Inlinks {
  /** For each, how many do. */
  sources: Map<number, number>;
  /** How many of them lack the clause themselves. */
  lacking: number;
}

export const NO_INLINKS: Inlinks = { sources: new Map(), lacking: 0 };

/** A word that is in the links of more pages than this says little about any, and would be slow to count. */
const MOST_SOURCES = 5000;
/** Each costs a read of its terms, and a prefix may have hundreds. */
const MOST_FORMS_LINKED = 8;

/** What V8 takes for an item of an array and of a map. */
const BYTES = { target: 12, source: 40 };

/** A target for each page of the segment that links to it with all of the markers' terms. */
async function targetsIn(segment: SegmentReader, markers: string[]): Promise<number[]> {
  const lists = await Promise.all(markers.map((marker) => readPositioned(segment, marker)));
  const [rarest, ...others] = lists
    .sort((a, b) => a.postings.size - b.postings.size)
    .map(({ postings, gaps }) => ({ postings: [postings], positions: [positionsOf(gaps, postings)] }));
  const targets: number[] = [];
  for (const row of rarest!.postings[0]!.rows) {
    const ofOthers = others.map((marker) => placesIn(marker, row));
    for (const target of placesIn(rarest!, row))
      if (ofOthers.every((each) => each.includes(target))) targets.push(target);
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
  const bytesOf = ({ length }: number[]): number => length * BYTES.target;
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
    const sources = await pagesAmong(index, counts);
    const lacking = [...sources.keys()].filter((page) => !holds(own, page)).length;
    return [{ sources, lacking }, sources.size * BYTES.source];
  });
}
