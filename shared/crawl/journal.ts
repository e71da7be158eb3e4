import { promisify } from "node:util";
import { deflateRaw, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { readSlice, type Slice } from "../ports/blobs.ts";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { decode, encode, listRecords, sortable, writeRecord } from "../ports/records.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import type { LaneEvent } from "./events.ts";
import type { Lane } from "./lane.ts";

export const journalPartition = (topicId: string): string => `journal/${topicId}`;
export const crawlFolder = (topicId: string): string => `topics/${topicId}/crawl/`;

export const packEvents = (events: LaneEvent[]): Promise<Buffer> => promisify(deflateRaw)(encode(events), { level: 1 });

/** Records where the events of a commit are. They share a blob with its page copies. */
export function listCommit({ table }: Platform, topicId: string, sequence: number, events: Slice): Promise<void> {
  return writeRecord(table, { pk: journalPartition(topicId), sk: sortable(sequence) }, events);
}

/** Lanes as of their last turn in this process, so that a turn replays only what others have committed since. */
const warmLanes = perPlatform(() => new LRUCache<string, { lane: Lane; sequence: number }>({ max: 8 }));

export function keepWarm(platform: Platform, name: string, lane: Lane, sequence: number): void {
  warmLanes(platform).set(name, { lane, sequence });
}

/** The lane as of its last commit. It leaves the cache, since a turn that fails leaves it ahead of the journal. */
export async function loadLane(platform: Platform, topicId: string, name: string, empty: Lane): Promise<Lane> {
  const { lane, sequence } = warmLanes(platform).get(name) ?? { lane: empty, sequence: 0 };
  warmLanes(platform).delete(name);
  const commits = await listRecords<Slice>(platform.table, journalPartition(topicId), { from: sortable(sequence + 1) });
  for (const packed of await mapConcurrently(commits, 16, (slice) => readSlice(platform.blobs, slice))) {
    for (const event of decode<LaneEvent[]>(inflateRawSync(packed))) lane.apply(event);
  }
  return lane;
}
