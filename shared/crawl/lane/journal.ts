import { promisify } from "node:util";
import { deflateRaw, inflateRawSync } from "node:zlib";
import { BlobPacker, readSlice, type Slice } from "../../ports/blobs.ts";
import type { Platform } from "../../ports/platform.ts";
import { decode, encode, listRecords, newId, sortable, writeRecord } from "../../ports/records.ts";
import { crawlFolder, journalPartition } from "../keys.ts";
import type { LaneEvent } from "./events.ts";
import type { Lane } from "./lane.ts";
import type { JournalPlace } from "./state.ts";

const READ_AT_ONCE = 16;
const EVENTS_PER_REWRITTEN_COMMIT = 4000;

const sortKey = (id: string, commit: number): string => `${id}/${sortable(commit)}`;

export const packEvents = (events: LaneEvent[]): Promise<Buffer> => promisify(deflateRaw)(encode(events), { level: 1 });

export async function readEvents({ blobs }: Platform, slice: Slice): Promise<LaneEvent[]> {
  return decode(inflateRawSync(await readSlice(blobs, slice)));
}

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

/** Writes a new journal that rebuilds the same lane without the events that later ones have replaced. */
export async function rewriteJournal(
  platform: Platform,
  topicId: string,
  old: JournalPlace,
  lane: Lane,
): Promise<JournalPlace> {
  const journal = { id: newId(), commits: 0 };
  const passed = new Map<string, number>();
  let kept: LaneEvent[] = [];
  const flush = async (): Promise<void> => {
    const blob = new BlobPacker(crawlFolder(topicId) + newId());
    const events = blob.add(await packEvents(kept));
    kept = [];
    journal.commits++;
    await blob.save(platform.blobs);
    await listCommit(platform, topicId, journal, events);
  };
  for await (const events of readJournal(platform, topicId, old)) {
    for (const event of events) {
      if (event.kind === "found" || event.kind === "embedded") kept.push(event);
      if (event.kind !== "visited") continue;
      const { visits, visit } = lane.urls.get(event.url)!;
      const seen = (passed.get(event.url) ?? 0) + 1;
      if (seen < visits) passed.set(event.url, seen);
      else kept.push({ ...visit!, features: event.features });
    }
    if (kept.length >= EVENTS_PER_REWRITTEN_COMMIT) await flush();
  }
  await flush();
  return journal;
}
