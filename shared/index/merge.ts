import type { Slice } from "../ports/blobs.ts";
import type { Step } from "../ports/platform.ts";
import { copyRow, DELETED, languageNumber, newColumns } from "./columns.ts";
import { Numbering } from "./numbering.ts";
import { unpack } from "./packing.ts";
import { emptyPostings, MAX_SEGMENT_DOCUMENTS, readPostings } from "./postings.ts";
import { type SegmentData, SegmentWriter } from "./segment-writer.ts";
import { TermBlock } from "./term-block.ts";
import { copyVector, emptyVectors } from "./vectors.ts";
import { joinVocabularies, packVocabulary, unpackVocabulary } from "./vocabulary.ts";

const GONE = -1;

/** Walks through the terms of a segment that is being merged. */
class Input {
  readonly segment: SegmentData;
  /** Each document's number in the merged segment. */
  readonly renumbered: Int32Array;
  /** Undefined after the last. */
  term: string | undefined;
  block!: TermBlock;
  positions!: Uint8Array;
  entry = 0;
  #nextBlock = 0;

  constructor(segment: SegmentData) {
    this.segment = segment;
    this.renumbered = new Int32Array(segment.columns.key.length).fill(GONE);
    this.#openBlock();
  }

  advance(): void {
    if (++this.entry < this.block.termCount) this.term = this.block.term(this.entry);
    else this.#openBlock();
  }

  #openBlock(): void {
    const number = this.#nextBlock++;
    this.term = this.segment.firstTerms[number];
    if (this.term === undefined) return;
    this.block = new TermBlock(this.segment.blocks[number]!);
    this.positions = unpack(this.segment.positions[number]!);
    this.entry = 0;
  }
}

function mergeDocuments(inputs: Input[]): Pick<SegmentData, "columns" | "chunks" | "sites" | "languages" | "vectors"> {
  const rows = inputs
    .flatMap((input) => Array.from(input.segment.columns.staticRank, (staticRank, row) => ({ input, row, staticRank })))
    .filter(({ staticRank }) => staticRank !== DELETED)
    .sort((a, b) => b.staticRank - a.staticRank);
  const columns = newColumns(rows.length);
  const chunks = new Numbering<Slice>();
  const sites = new Numbering<string>();
  const languages = new Numbering<string>("");
  // Vectors of another model than the first are dropped, and made again.
  const first = inputs.find(({ segment }) => segment.vectors)?.segment.vectors;
  const vectors = first && emptyVectors(first.model, first.width, rows.length);
  rows.forEach(({ input: { segment, renumbered }, row }, merged) => {
    renumbered[row] = merged;
    copyRow(segment.columns, row, columns, merged);
    columns.chunk[merged] = chunks.numberOf(segment.chunks[segment.columns.chunk[row]!]!);
    columns.site[merged] = sites.numberOf(segment.sites[segment.columns.site[row]!]!);
    columns.language[merged] = languageNumber(languages, segment.languages[segment.columns.language[row]!]!);
    if (vectors && segment.vectors?.model === vectors.model) copyVector(segment.vectors, row, vectors, merged);
  });
  return { columns, chunks: chunks.values, sites: sites.values, languages: languages.values, vectors };
}

// Scratch space for one term. All but `read` and `order` are by merged document.
const read = emptyPostings();
const order = new Uint16Array(MAX_SEGMENT_DOCUMENTS);
const holderOf = new Uint8Array(MAX_SEGMENT_DOCUMENTS);
const countOf = new Uint16Array(MAX_SEGMENT_DOCUMENTS);
const fieldsOf = new Uint8Array(MAX_SEGMENT_DOCUMENTS);
const positionsFrom = new Uint32Array(MAX_SEGMENT_DOCUMENTS);
const positionsTo = new Uint32Array(MAX_SEGMENT_DOCUMENTS);

function mergeTerm(holders: Input[], writer: SegmentWriter): void {
  let size = 0;
  let sorted = true;
  for (let holder = 0; holder < holders.length; holder++) {
    const { block, entry, positions, renumbered } = holders[holder]!;
    readPostings(block.postings(entry), read);
    for (let posting = 0, at = block.positionsStart(entry); posting < read.size; posting++) {
      const from = at;
      for (let left = read.counts[posting]!; left > 0 && at < positions.length; at++) if (positions[at]! < 128) left--;
      const document = renumbered[read.rows[posting]!]!;
      if (document === GONE) continue;
      if (size > 0 && document < order[size - 1]!) sorted = false;
      order[size++] = document;
      holderOf[document] = holder;
      countOf[document] = read.counts[posting]!;
      fieldsOf[document] = read.fields[posting]!;
      positionsFrom[document] = from;
      positionsTo[document] = at;
    }
  }
  if (!sorted) order.subarray(0, size).sort();
  for (let i = 0; i < size; i++) {
    const document = order[i]!;
    writer.posting(document, countOf[document]!, fieldsOf[document]!);
    writer.positions.append(holders[holderOf[document]!]!.positions, positionsFrom[document]!, positionsTo[document]!);
  }
}

/** Joins segments into one, without their deleted documents and in order of current relevance. */
export const mergeSegments: Step<SegmentData[], SegmentData> = {
  name: "index.merge",
  unlimited: true,
  run(segments) {
    const inputs = segments.map((segment) => new Input(segment));
    const documents = mergeDocuments(inputs);
    const writer = new SegmentWriter();
    for (;;) {
      let least: string | undefined;
      for (const { term } of inputs) if (term !== undefined && (least === undefined || term < least)) least = term;
      if (least === undefined) break;
      const holders = inputs.filter(({ term }) => term === least);
      mergeTerm(holders, writer);
      writer.endTerm(least);
      for (const holder of holders) holder.advance();
    }
    const vocabulary = joinVocabularies(segments.map((segment) => unpackVocabulary(segment.vocabulary)));
    return { ...writer.finish(), ...documents, vocabulary: packVocabulary(vocabulary) };
  },
};
