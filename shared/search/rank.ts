import { DELETED, relevanceOf } from "../index/columns.ts";
import { headingCount, titleCount } from "../index/postings.ts";
import type { SegmentReader } from "../index/segment-reader.ts";
import { phrasePostings } from "./phrase.ts";
import type { Clause } from "./query.ts";

export interface Match {
  segment: SegmentReader;
  row: number;
  score: number;
  /** Has every word of a short query. */
  complete: boolean;
}

const K1 = 1.2;
const B = 0.75;
const TITLE_WEIGHT = 4;
const HEADING_WEIGHT = 1;
/** A page wholly on topic scores this much more than one that is not at all. */
const RELEVANCE_WEIGHT = 0.5;
/** Up to this many words, people mean all of them. */
const SHORT_QUERY = 4;

/** Every matching document, best first: BM25 with field weights, times topic relevance. */
export async function rank(segments: SegmentReader[], clauses: Clause[]): Promise<Match[]> {
  const lists = await Promise.all(
    segments.map((segment) => Promise.all(clauses.map(({ terms }) => phrasePostings(segment, terms)))),
  );
  const total = segments.reduce((sum, { info }) => sum + info.documents, 0);
  const meanLength = segments.reduce((sum, { info }) => sum + info.words, 0) / total;
  const rarity = clauses.map((_, clause) => {
    const holders = lists.reduce((sum, ofSegment) => sum + (ofSegment[clause]?.documents.length ?? 0), 0);
    return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
  });
  const sought = clauses.filter(({ need }) => need !== "excluded").length;
  const required = clauses.filter(({ need }) => need === "required").length;
  const matches = segments.flatMap((segment, index) => {
    const { length, standing } = segment.columns;
    const scores = new Float64Array(length.length);
    const held = new Uint16Array(length.length);
    const satisfied = new Int32Array(length.length);
    lists[index]!.forEach((postings, clause) => {
      const { need } = clauses[clause]!;
      postings?.documents.forEach((row, i) => {
        const fields = postings.fields[i]!;
        const count = postings.counts[i]! + TITLE_WEIGHT * titleCount(fields) + HEADING_WEIGHT * headingCount(fields);
        scores[row]! += (rarity[clause]! * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length[row]!) / meanLength));
        held[row]!++;
        satisfied[row]! += need === "required" ? 1 : need === "excluded" ? -clauses.length : 0;
      });
    });
    const found: Match[] = [];
    scores.forEach((score, row) => {
      if (score === 0 || satisfied[row] !== required || standing[row] === DELETED) return;
      const complete = sought <= SHORT_QUERY && held[row] === sought;
      found.push({ segment, row, complete, score: score * (1 + RELEVANCE_WEIGHT * relevanceOf(standing[row]!)) });
    });
    return found;
  });
  const keyOf = ({ segment, row }: Match): number => segment.columns.key[row]!;
  return matches.sort((a, b) => Number(b.complete) - Number(a.complete) || b.score - a.score || keyOf(a) - keyOf(b));
}
