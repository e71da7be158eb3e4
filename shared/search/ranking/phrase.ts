import {
  addPosting,
  emptyPostings,
  fieldsOf,
  headingCount,
  MAX_COUNT,
  ONLY_ASIDE,
  type Postings,
  seek,
  titleCount,
} from "../../index/postings.ts";
import { type Positions, rowOf, type Snapshot } from "../../index/snapshot.ts";

/** Where the phrase may still start in the document at hand. */
const candidates = new Int32Array(MAX_COUNT);

/** Keeps the candidates at which the term stands `offset` words on, and returns how many they are. */
function narrow(count: number, { starts, places }: Positions, posting: number, offset: number): number {
  let kept = 0;
  for (let i = 0, at = starts[posting]!, end = starts[posting + 1]!; i < count && at < end; ) {
    const start = places[at]! - offset;
    const candidate = candidates[i]!;
    if (start === candidate) candidates[kept++] = start;
    if (start <= candidate) at++;
    if (start >= candidate) i++;
  }
  return kept;
}

/** The postings of terms that stand in a row, as if they were one term. */
export function phrasePostings(index: Snapshot, lists: Postings[], positions: Positions[]): Postings {
  const rarestFirst = lists.map((_, offset) => offset).sort((a, b) => lists[a]!.size - lists[b]!.size);
  const leadOffset = rarestFirst[0]!;
  const lead = lists[leadOffset]!;
  const { starts, places } = positions[leadOffset]!;
  const cursors = lists.map(() => 0);
  const found = emptyPostings(lead.size);
  nextDocument: for (let posting = 0; posting < lead.size; posting++) {
    const document = lead.documents[posting]!;
    let count = 0;
    for (let i = 1; i < rarestFirst.length; i++) {
      const offset = rarestFirst[i]!;
      const { documents, size } = lists[offset]!;
      const at = seek(documents, size, cursors[offset]!, document);
      if (at === size) return found;
      cursors[offset] = at;
      if (documents[at] !== document) continue nextDocument;
      if (i === 1)
        for (let p = starts[posting]!; p < starts[posting + 1]!; p++) candidates[count++] = places[p]! - leadOffset;
      count = narrow(count, positions[offset]!, at, offset);
      if (count === 0) continue nextDocument;
    }
    cursors[leadOffset] = posting;
    addPosting(found, document, count, phraseFields(index, document, count, lists, cursors));
  }
  return found;
}

/** Positions tell the title from the rest. Headings have none, so a phrase is in them as often as all its words are. */
function phraseFields(index: Snapshot, document: number, count: number, lists: Postings[], cursors: number[]): number {
  let inHeadings = count;
  let mayBeInTitle = true;
  for (let i = 0; i < lists.length; i++) {
    const fields = lists[i]!.fields[cursors[i]!]!;
    if (fields === ONLY_ASIDE) return ONLY_ASIDE;
    inHeadings = Math.min(inHeadings, headingCount(fields));
    mayBeInTitle &&= titleCount(fields) > 0;
  }
  const inTitle = mayBeInTitle && candidates[0]! < index.columnsOf(document).titleLength[rowOf(document)]!;
  return fieldsOf(inTitle ? 1 : 0, inHeadings);
}
