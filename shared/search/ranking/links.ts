import { rowOf, segmentOf } from "../../index/document-number.ts";
import { linkMarker } from "../../index/markers.ts";
import { placesIn, positionsOf } from "../../index/positions.ts";
import { ARRAY_BYTES, addPosting, emptyPostings, MAX_COUNT, packed, placeIn } from "../../index/postings.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { pagesAmong } from "../../index/targets.ts";
import { countHolders, readPositioned } from "../../index/term-reader.ts";
import { unitePostings } from "../../index/union.ts";
import type { Form, Phrase } from "../query/query.ts";
import { bytesOfScored, type List, type ScoredPostings, scored, scoresName } from "./scores.ts";

/** A word that is in the links of more pages than this says little about any, and would be slow to count. */
const MOST_SOURCES = 5000;
/** Each costs a read of its terms, and a prefix may have hundreds. */
const MOST_FORMS_LINKED = 8;

/** A target for each page of the segment that links to it with all of the markers' terms. */
async function targetsIn(segment: SegmentReader, markers: string[]): Promise<Int32Array> {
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
  return Int32Array.from(targets);
}

async function countLinking(index: Snapshot, marker: string): Promise<number> {
  const counts = await index.bySegment(
    `holders ${marker}`,
    (segment) => countHolders(segment, marker),
    () => 0,
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

async function targetsOf(index: Snapshot, terms: Phrase): Promise<Int32Array[]> {
  const markers = terms.map(linkMarker);
  const fewest = Math.min(...(await Promise.all(markers.map((marker) => countLinking(index, marker)))));
  if (fewest === 0 || fewest > MOST_SOURCES) return [];
  const bytesOf = ({ byteLength }: Int32Array): number => ARRAY_BYTES + byteLength;
  return index.bySegment(`targets ${terms.join(" ")}`, (segment) => targetsIn(segment, markers), bytesOf);
}

/** For each target, how many pages link to it by one of the forms. */
async function countSources(index: Snapshot, forms: Form[]): Promise<Map<number, number>> {
  const all = await Promise.all(forms.slice(0, MOST_FORMS_LINKED).map(({ phrase }) => targetsOf(index, phrase)));
  const counts = new Map<number, number>();
  for (const targets of all.flat()) for (const target of targets) counts.set(target, (counts.get(target) ?? 0) + 1);
  return counts;
}

/** A segment's pages that others link to by a clause. */
interface Inlinks {
  rows: number[];
  sources: number[];
  /** The clause's postings with these pages among them. Absent if there are none. */
  postings?: ScoredPostings;
}

/** Scratch space. Nothing waits while it is in use. */
const linked = emptyPostings();

function joined(
  index: Snapshot,
  segment: SegmentReader,
  own: ScoredPostings,
  { rows, sources }: Inlinks,
): ScoredPostings {
  const { documents } = segment.info;
  linked.size = 0;
  for (const row of rows) addPosting(linked, row, 0, 0);
  const both = unitePostings([own, packed(linked, documents)], documents);
  const byPosting = new Uint16Array(both.size);
  for (let at = 0, place = 0; at < rows.length; at++) {
    place = placeIn(both, rows[at]!, place);
    byPosting[place] = sources[at]!;
  }
  return scored(index, segment, both, byPosting);
}

const areEqual = (a: number[], b: number[]): boolean => a.length === b.length && a.every((each, at) => each === b[at]);

const bytesOfInlinks = ({ rows, postings }: Inlinks): number =>
  ARRAY_BYTES + (postings ? 16 * rows.length + bytesOfScored(postings) : 0);

/** Adds what others call a page to what it says itself. `key` names the forms, whose `own` list is on its way. */
export async function withLinks(index: Snapshot, key: string, forms: Form[], own: Promise<List>): Promise<List> {
  // New pages may link to old ones, so an earlier segment's postings hold only if its links are the same.
  const work = async (earlier: (Inlinks | undefined)[]): Promise<Inlinks[]> => {
    const [list, counts] = await Promise.all([own, countSources(index, forms)]);
    const found = index.segments.map((): Inlinks => ({ rows: [], sources: [] }));
    for (const [page, count] of await pagesAmong(index, counts)) {
      found[segmentOf(page)]!.rows.push(rowOf(page));
      found[segmentOf(page)]!.sources.push(Math.min(count, MAX_COUNT));
    }
    return found.map(({ rows, sources }, segment) => {
      const before = earlier[segment];
      if (before && areEqual(before.rows, rows) && areEqual(before.sources, sources)) return before;
      const postings =
        rows.length > 0 ? joined(index, index.segments[segment]!, list[segment]!, { rows, sources }) : undefined;
      return { rows, sources, postings };
    });
  };
  const [list, inlinks] = await Promise.all([
    own,
    index.derivedFrom(`linked ${scoresName(index, key)}`, work, bytesOfInlinks),
  ]);
  return list.map((postings, segment) => inlinks[segment]!.postings ?? postings);
}
