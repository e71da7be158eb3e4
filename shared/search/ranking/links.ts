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

/** The pages that others link to by a word or a name, each with how many do. */
export async function linkedPostings(index: Snapshot, terms: Phrase): Promise<Postings> {
  const sources = await countSources(index, terms);
  if (sources.size === 0) return emptyPostings(0);
  // Most pages are ruled out by the last bits of their keys.
  const endings = new Uint8Array(1 << 16);
  for (const target of sources.keys()) endings[target & 0xffff] = 1;
  const linked = emptyPostings(sources.size);
  index.segments.forEach(({ columns: { key, staticRank } }, segment) => {
    for (let row = 0; row < key.length && linked.size < sources.size; row++) {
      const count = endings[key[row]! & 0xffff] && sources.get(targetOf(key[row]!));
      if (count && staticRank[row] !== DELETED)
        addPosting(linked, (segment << ROW_BITS) | row, Math.min(count, MAX_COUNT), 0);
    }
  });
  return linked;
}
