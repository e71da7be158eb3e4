import type { Slice } from "../ports/blobs.ts";
import type { Step } from "../ports/platform.ts";
import { copyRow, DELETED, newColumns } from "./columns.ts";
import { MAX_SEGMENT_DOCUMENTS, type Postings, positionStarts, readPostings } from "./postings.ts";
import { type SegmentData, SegmentWriter } from "./segment-writer.ts";
import { readTermBlock, type TermEntry } from "./term-block.ts";

const GONE = -1;

interface Input {
  segment: SegmentData;
  /** Each document's number in the merged segment. */
  renumbered: Int32Array;
  entries: Iterator<TermEntry, undefined>;
  entry: TermEntry | undefined;
}

function* entriesOf(segment: SegmentData): Generator<TermEntry, undefined> {
  for (const block of segment.blocks) yield* readTermBlock(block);
}

function mergeDocuments(inputs: Input[]): Pick<SegmentData, "columns" | "chunks"> {
  const rows = inputs
    .flatMap((input) => Array.from(input.segment.columns.standing, (standing, row) => ({ input, row, standing })))
    .filter(({ standing }) => standing !== DELETED)
    .sort((a, b) => b.standing - a.standing);
  const columns = newColumns(rows.length);
  const chunks = new Map<Slice, number>();
  rows.forEach(({ input: { segment, renumbered }, row }, merged) => {
    renumbered[row] = merged;
    copyRow(segment.columns, row, columns, merged);
    const chunk = segment.chunks[segment.columns.chunk[row]!]!;
    if (!chunks.has(chunk)) chunks.set(chunk, chunks.size);
    columns.chunk[merged] = chunks.get(chunk)!;
  });
  return { columns, chunks: [...chunks.keys()] };
}

// Scratch space, by merged document: which list its posting comes from, and where in that list.
const order = new Uint16Array(MAX_SEGMENT_DOCUMENTS);
const listOf = new Uint8Array(MAX_SEGMENT_DOCUMENTS);
const postingOf = new Uint16Array(MAX_SEGMENT_DOCUMENTS);

function mergeTerm(holders: Input[], writer: SegmentWriter): void {
  let size = 0;
  let sorted = true;
  const lists = holders.map(({ segment, entry, renumbered }, list): [Postings, Uint8Array, Uint32Array] => {
    const postings = readPostings(entry!.postings, entry!.size);
    const { offset, length } = entry!.positions;
    const positions = segment.positions.subarray(offset, offset + length);
    for (let posting = 0; posting < entry!.size; posting++) {
      const document = renumbered[postings.documents[posting]!]!;
      if (document === GONE) continue;
      if (size > 0 && document < order[size - 1]!) sorted = false;
      order[size++] = document;
      listOf[document] = list;
      postingOf[document] = posting;
    }
    return [postings, positions, positionStarts(positions, postings.counts)];
  });
  if (!sorted) order.subarray(0, size).sort();
  for (let i = 0; i < size; i++) {
    const document = order[i]!;
    const list = lists[listOf[document]!]!;
    const posting = postingOf[document]!;
    writer.posting(document, list[0].counts[posting]!, list[0].fields[posting]!);
    writer.positions.append(list[1], list[2][posting]!, list[2][posting + 1]!);
  }
}

/** Joins segments into one, without their deleted documents and in order of current relevance. */
export const mergeSegments: Step<SegmentData[], SegmentData> = {
  name: "index.merge",
  run(segments) {
    const inputs = segments.map((segment): Input => {
      const entries = entriesOf(segment);
      const renumbered = new Int32Array(segment.columns.key.length).fill(GONE);
      return { segment, renumbered, entries, entry: entries.next().value };
    });
    const { columns, chunks } = mergeDocuments(inputs);
    const writer = new SegmentWriter();
    for (;;) {
      let term: string | undefined;
      for (const { entry } of inputs) if (entry && (term === undefined || entry.term < term)) term = entry.term;
      if (term === undefined) return writer.finish(columns, chunks);
      const holders = inputs.filter(({ entry }) => entry?.term === term);
      mergeTerm(holders, writer);
      writer.endTerm(term);
      for (const holder of holders) holder.entry = holder.entries.next().value;
    }
  },
};
