import { documentAt } from "../../index/document-number.ts";
import { linkMarker } from "../../index/markers.ts";
import { placesIn, positionsOf } from "../../index/positions.ts";
import { ARRAY_BYTES, addPosting, emptyPostings, MAX_COUNT, packed, placeIn } from "../../index/postings.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { rowsLinkedTo } from "../../index/targets.ts";
import { readPositioned } from "../../index/term-reader.ts";
import { unitePostings } from "../../index/union.ts";
import { targetOf } from "../../page/link-texts.ts";
import type { Form, Phrase } from "../query/query.ts";
import { bytesOfScored, type List, type ScoredPostings, scored, scoresName } from "./scores.ts";

/** A word that is in the links of more pages than this says little about any, and would be slow to count. */
const MOST_SOURCES = 5000;
/** Each costs a read of its terms, and a prefix may have hundreds. */
const MOST_FORMS_LINKED = 8;

/** The links of one segment's pages by some terms. */
interface Outlinks {
  /** For each term, how many pages have it in a link. */
  sources: number[];
  /** A target for each page that links to it with all of the terms. */
  targets: number[];
}

async function outlinksOf(segment: SegmentReader, terms: Phrase): Promise<Outlinks> {
  const lists = await Promise.all(terms.map((term) => readPositioned(segment, linkMarker(term))));
  const sources = lists.map(({ postings }) => postings.size);
  const rarest = lists[sources.indexOf(Math.min(...sources))]!.postings;
  const targets: number[] = [];
  if (rarest.size === 0 || rarest.size > MOST_SOURCES) return { sources, targets };
  const markers = lists.map(({ postings, gaps }) => ({
    postings: [postings],
    positions: [positionsOf(gaps, postings)],
  }));
  for (const row of rarest.rows) {
    const [first, ...others] = markers.map((marker) => placesIn(marker, row));
    for (const target of first!) if (others.every((ofTerm) => ofTerm.includes(target))) targets.push(target);
  }
  return { sources, targets };
}

/** For each target, how many pages link to it by one of the forms. */
async function countSources(index: Snapshot, forms: Form[]): Promise<Map<number, number>> {
  const counts = new Map<number, number>();
  const bytesOf = ({ targets }: Outlinks): number => ARRAY_BYTES + 8 * targets.length;
  const count = async ({ phrase }: Form): Promise<void> => {
    const all = await index.bySegment(`links ${phrase.join(" ")}`, (segment) => outlinksOf(segment, phrase), bytesOf);
    if (phrase.every((_, term) => all.reduce((sum, { sources }) => sum + sources[term]!, 0) > MOST_SOURCES)) return;
    for (const { targets } of all) for (const target of targets) counts.set(target, (counts.get(target) ?? 0) + 1);
  };
  await Promise.all(forms.slice(0, MOST_FORMS_LINKED).map(count));
  return counts;
}

/** The live pages that are among the targets, each with its target's value. */
export function pagesAmong(index: Snapshot, values: Map<number, number>): [document: number, value: number][] {
  const targets = [...values.keys()];
  return index.segments.flatMap(({ columns }, segment) =>
    rowsLinkedTo(columns, targets).map((row): [number, number] => [
      documentAt(segment, row),
      values.get(targetOf(columns.key[row]!))!,
    ]),
  );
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
    const targets = [...counts.keys()];
    return index.segments.map(({ columns }, segment) => {
      const rows = rowsLinkedTo(columns, targets);
      const sources = rows.map((row) => Math.min(counts.get(targetOf(columns.key[row]!))!, MAX_COUNT));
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
