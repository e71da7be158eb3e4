import { alternativesOf, isCompound } from "../text/terms.ts";
import { ByteWriter } from "./bytes.ts";
import { DELETED } from "./columns.ts";
import { afterGaps, NO_POSITIONS } from "./positions.ts";
import { addPosting, emptyPostings, NO_POSTINGS, type Postings, packed, readPostings } from "./postings.ts";
import type { SegmentReader } from "./segment-reader.ts";
import type { TermBlock } from "./term-block.ts";
import { uniteGaps, unitePostings } from "./union.ts";

// Reads terms from one segment, without its deleted documents. A compound term is read as if it were one.

/** A term's list as stored. */
export interface Entry {
  block: TermBlock;
  entry: number;
}

export interface Positioned {
  postings: Postings;
  /** For each posting, the gaps between its places. */
  gaps: Uint8Array;
}

const NOWHERE: Positioned = { postings: NO_POSTINGS, gaps: NO_POSITIONS.gaps };

/** Scratch space. Nothing waits while it is in use. */
const read = emptyPostings();

const hasDeleted = ({ info }: SegmentReader): boolean => info.live < info.documents;

export function livePostings(segment: SegmentReader, { block, entry }: Entry): Postings {
  readPostings(block.postings(entry), read);
  if (hasDeleted(segment)) {
    const { size, rows, counts, fields } = read;
    const { staticRank } = segment.columns;
    read.size = 0;
    for (let at = 0; at < size; at++)
      if (staticRank[rows[at]!] !== DELETED) addPosting(read, rows[at]!, counts[at]!, fields[at]!);
  }
  return packed(read, segment.info.documents);
}

/** A copy, so that the rest of the block need not stay in memory. */
function liveGaps(segment: SegmentReader, { block, entry }: Entry, ofBlock: Uint8Array): Uint8Array {
  if (!hasDeleted(segment)) return ofBlock.slice(block.positionsStart(entry), block.positionsStart(entry + 1));
  readPostings(block.postings(entry), read);
  const gaps = new ByteWriter();
  for (let at = 0, start = block.positionsStart(entry); at < read.size; at++) {
    const end = afterGaps(ofBlock, start, read.counts[at]!);
    if (segment.columns.staticRank[read.rows[at]!] !== DELETED) gaps.append(ofBlock, start, end);
    start = end;
  }
  return gaps.take();
}

export async function readTerm(segment: SegmentReader, term: string): Promise<Postings> {
  if (isCompound(term)) {
    const lists = await Promise.all(alternativesOf(term).map((each) => readTerm(segment, each)));
    return unitePostings(lists, segment.info.documents);
  }
  const number = segment.blockOf(term);
  if (number < 0) return NO_POSTINGS;
  const block = await segment.block(number);
  const entry = block.find(term);
  return entry < 0 ? NO_POSTINGS : livePostings(segment, { block, entry });
}

/** `known` gives what `readTerm` would, where that is at hand or on its way. */
export async function readPositioned(
  segment: SegmentReader,
  term: string,
  known?: () => Promise<Postings>,
): Promise<Positioned> {
  if (isCompound(term)) {
    const all = await Promise.all(alternativesOf(term).map((each) => readPositioned(segment, each)));
    const found = all.filter(({ postings }) => postings.size > 0);
    if (found.length < 2) return found[0] ?? NOWHERE;
    const lists = found.map(({ postings }) => postings);
    const postings = unitePostings(lists, segment.info.documents);
    return { postings, gaps: uniteGaps(postings, found) };
  }
  const number = segment.blockOf(term);
  if (number < 0) return NOWHERE;
  const [block, ofBlock] = await Promise.all([segment.block(number), segment.positions(number)]);
  const found = { block, entry: block.find(term) };
  if (found.entry < 0) return NOWHERE;
  return { postings: (await known?.()) ?? livePostings(segment, found), gaps: liveGaps(segment, found, ofBlock) };
}

/** The lists of all terms that start with `prefix`. */
export async function entriesFrom(segment: SegmentReader, prefix: string): Promise<Entry[]> {
  const first = Math.max(segment.blockOf(prefix), 0);
  const length = segment.blockOf(`${prefix}\uffff`) + 1 - first;
  const entries: Entry[] = [];
  for (const block of await Promise.all(Array.from({ length }, (_, at) => segment.block(first + at)))) {
    for (let entry = 0; entry < block.termCount; entry++)
      if (block.term(entry).startsWith(prefix)) entries.push({ block, entry });
  }
  return entries;
}

export const termOf = ({ block, entry }: Entry): string => block.term(entry);
