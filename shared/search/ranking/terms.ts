import {
  bytesOfPositions,
  NO_POSITIONS,
  type Occurrences,
  type Positions,
  positionsOf,
} from "../../index/positions.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { readPositioned, readTerm } from "../../index/term-reader.ts";
import { bytesOfScored, type List, type ScoredPostings, scored, scoresName } from "./scores.ts";

export function termList(index: Snapshot, term: string): Promise<List> {
  const read = async (segment: SegmentReader): Promise<ScoredPostings> =>
    scored(index, segment, await readTerm(segment, term));
  return index.bySegment(scoresName(index, term), read, bytesOfScored);
}

export async function occurrencesOf(index: Snapshot, term: string): Promise<Occurrences> {
  const list = termList(index, term);
  const read = async (segment: SegmentReader, number: number): Promise<Positions> => {
    const { postings, gaps } = await readPositioned(segment, term, async () => (await list)[number]!);
    return postings.size > 0 ? positionsOf(gaps, postings) : NO_POSITIONS;
  };
  const [postings, positions] = await Promise.all([list, index.bySegment(`positions ${term}`, read, bytesOfPositions)]);
  return { postings, positions };
}
