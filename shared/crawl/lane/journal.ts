import { promisify } from "node:util";
import { deflateRaw, inflateRawSync } from "node:zlib";
import { readSlice, type Slice } from "../../ports/blobs.ts";
import type { Platform } from "../../ports/platform.ts";
import { decode, encode, listRecords, sortable, writeRecord } from "../../ports/records.ts";
import { journalPartition } from "../keys.ts";
import type { LaneEvent } from "./events.ts";
import type { JournalPlace } from "./state.ts";

const READ_AT_ONCE = 16;

const sortKey = (id: string, commit: number): string => `${id}/${sortable(commit)}`;

export const pack = (value: unknown): Promise<Buffer> => promisify(deflateRaw)(encode(value), { level: 1 });

export async function unpack<T>({ blobs }: Platform, slice: Slice): Promise<T> {
  return decode(inflateRawSync(await readSlice(blobs, slice)));
}

export const readEvents = (platform: Platform, slice: Slice): Promise<LaneEvent[]> => unpack(platform, slice);

/** Records where the events of a journal's last commit are. */
export function listCommit(
  { table }: Platform,
  topicId: string,
  { id, commits }: JournalPlace,
  events: Slice,
): Promise<void> {
  return writeRecord(table, { pk: journalPartition(topicId), sk: sortKey(id, commits) }, events);
}

/** The events of each commit after the first `skip`, up to the journal's last or the first that is not listed yet. */
export async function* readJournal(
  platform: Platform,
  topicId: string,
  { id, commits }: JournalPlace,
  skip = 0,
): AsyncGenerator<LaneEvent[]> {
  if (skip >= commits) return;
  const range = { from: sortKey(id, skip + 1), before: sortKey(id, commits + 1) };
  const slices = await listRecords<Slice>(platform.table, journalPartition(topicId), range);
  for (let start = 0; start < slices.length; start += READ_AT_ONCE) {
    yield* await Promise.all(slices.slice(start, start + READ_AT_ONCE).map((slice) => readEvents(platform, slice)));
  }
}
