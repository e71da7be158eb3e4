import type { Postings } from "../index/postings.ts";
import type { SegmentReader } from "../index/segment-reader.ts";

/** The postings of terms that stand in a row, as if they were one term. */
export async function phrasePostings(segment: SegmentReader, terms: string[]): Promise<Postings | undefined> {
  const lists = await Promise.all(terms.map((term) => segment.postings(term)));
  if (lists.length === 1) return lists[0];
  if (!lists.every((list) => list !== undefined)) return undefined;
  const positions = await Promise.all(terms.map((term) => segment.positions(term)));
  const cursors = terms.map(() => 0);
  const found: [document: number, count: number, fields: number][] = [];
  for (const document of lists[0]!.documents) {
    const inAll = lists.every(({ documents }, i) => {
      while (documents[cursors[i]!]! < document) cursors[i]!++;
      return documents[cursors[i]!] === document;
    });
    if (!inAll) continue;
    const places = positions.map((ofTerm, i) => new Set(ofTerm.of(cursors[i]!)));
    const count = [...places[0]!].filter((start) => places.every((set, i) => set.has(start + i))).length;
    if (count > 0) found.push([document, count, Math.min(...lists.map(({ fields }, i) => fields[cursors[i]!]!))]);
  }
  return {
    documents: Uint16Array.from(found, ([document]) => document),
    counts: Uint16Array.from(found, ([, count]) => count),
    fields: Uint8Array.from(found, ([, , fields]) => fields),
  };
}
