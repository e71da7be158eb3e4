import { DELETED } from "../../index/columns.ts";
import { ROW_BITS } from "../../index/join.ts";
import { linkMarker } from "../../index/markers.ts";
import { addPosting, emptyPostings, MAX_COUNT, type Postings, placeIn } from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { targetOf } from "../../page/link-texts.ts";
import type { Phrase } from "../query/query.ts";

/** A word that is in the links of more pages than this says little about any, and would be slow to count. */
const MOST_SOURCES = 5000;

/** For each target, how many pages link to it with all of the terms. */
async function countSources(index: Snapshot, terms: Phrase): Promise<Map<number, number>> {
  const markers = terms.map(linkMarker);
  const [lists, positions] = await Promise.all([
    Promise.all(markers.map((marker) => index.postings(marker))),
    Promise.all(markers.map((marker) => index.positions(marker))),
  ]);
  const sources = new Map<number, number>();
  const rarest = lists.reduce((a, b) => (b.size < a.size ? b : a));
  if (rarest.size > MOST_SOURCES) return sources;
  for (const source of rarest.documents.subarray(0, rarest.size)) {
    const [first, ...others] = positions.map(({ starts, places }, term) => {
      const at = placeIn(lists[term]!, source);
      return at < 0 ? places.subarray(0, 0) : places.subarray(starts[at], starts[at + 1]);
    });
    for (const target of first!) {
      if (others.every((targets) => targets.includes(target))) sources.set(target, (sources.get(target) ?? 0) + 1);
    }
  }
  return sources;
}

/** The live pages that are among the targets, in rising order, each with its target's value. */
export function pagesAmong(index: Snapshot, targets: Map<number, number>): [document: number, value: number][] {
  if (targets.size === 0) return [];
  // Most pages are ruled out by the last bits of their keys.
  const endings = new Uint8Array(1 << 16);
  for (const target of targets.keys()) endings[target & 0xffff] = 1;
  const found: [number, number][] = [];
  index.segments.forEach(({ columns: { key, staticRank } }, segment) => {
    for (let row = 0; row < key.length; row++) {
      const value = endings[key[row]! & 0xffff] && targets.get(targetOf(key[row]!));
      if (value && staticRank[row] !== DELETED) found.push([(segment << ROW_BITS) | row, value]);
    }
  });
  return found;
}

/** The pages that others link to by a word or a name, each with how many do. */
export async function linkedPostings(index: Snapshot, terms: Phrase): Promise<Postings> {
  const found = pagesAmong(index, await countSources(index, terms));
  const linked = emptyPostings(found.length);
  for (const [document, count] of found) addPosting(linked, document, Math.min(count, MAX_COUNT), 0);
  return linked;
}
