import { alternativesOf } from "../text/terms.ts";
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
  return packed(read);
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

/** The list of each of a term's alternatives that the segment has. They are neighbours, so most share a block. */
async function entriesOf(
  segment: SegmentReader,
  term: string,
  withPositions: boolean,
): Promise<(Entry & { positions?: Uint8Array })[]> {
  const terms = alternativesOf(term);
  const numbers = terms.map((each) => segment.blockOf(each));
  const wanted = numbers.filter((number, at) => number >= 0 && numbers.indexOf(number) === at);
  const parts = await Promise.all([
    ...wanted.map((number) => segment.block(number)),
    ...(withPositions ? wanted.map((number) => segment.positions(number)) : []),
  ]);
  const entries = [];
  for (let at = 0; at < terms.length; at++) {
    const part = wanted.indexOf(numbers[at]!);
    const block = parts[part] as TermBlock | undefined;
    const entry = block?.find(terms[at]!) ?? -1;
    if (entry >= 0) entries.push({ block: block!, entry, positions: parts[wanted.length + part] as Uint8Array });
  }
  return entries;
}

const unitedLive = (segment: SegmentReader, entries: Entry[]): Postings =>
  unitePostings(entries.map((entry) => livePostings(segment, entry)));

export const readTerm = async (segment: SegmentReader, term: string): Promise<Postings> =>
  unitedLive(segment, await entriesOf(segment, term, false));

/** `known` gives what `readTerm` would, where that is at hand or on its way. */
export async function readPositioned(
  segment: SegmentReader,
  term: string,
  known?: () => Promise<Postings>,
): Promise<Positioned> {
  const entries = await entriesOf(segment, term, true);
  if (entries.length === 0) return NOWHERE;
  const postings = known ? await known() : unitedLive(segment, entries);
  const gaps = entries.map((entry) => liveGaps(segment, entry, entry.positions!));
  if (entries.length === 1) return { postings, gaps: gaps[0]! };
  const lists = entries.map((entry, at) => ({ postings: livePostings(segment, entry), gaps: gaps[at]! }));
  return { postings, gaps: uniteGaps(postings, lists) };
}

/** How many documents hold a term. It fetches the positions too, so that `readPositioned` then has nothing to wait for. */
export async function countHolders(segment: SegmentReader, term: string): Promise<number> {
  const entries = await entriesOf(segment, term, true);
  const isAsStored = entries.length === 1 && !hasDeleted(segment);
  return isAsStored ? entries[0]!.block.size(entries[0]!.entry) : unitedLive(segment, entries).size;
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
