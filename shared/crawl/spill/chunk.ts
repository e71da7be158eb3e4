import type { BlobPacker, Slice } from "../../ports/blobs.ts";
import { hostOf } from "../../text/url.ts";
import { isBetter, type Rank } from "../frontier/frontier.ts";
import type { Freshness, StoredRecord, Visited } from "../lane/events.ts";
import { pack } from "../lane/journal.ts";
import { WORKING_SET } from "../lane/working-set.ts";

/** Why a record must be looked at again when a run ends: for its held answer, or because it rests on another page. */
export type Concern = "held" | "dependent";

/**
 * Some records that have left memory, packed together. They are alike and in order, so the first speaks for all:
 * it is the best link, or the page that is due soonest. The rank is that record's.
 */
export interface Chunk extends Rank {
  /** Later chunks have higher ones. */
  id: number;
  records: Slice;
  /** The names of the blobs that hold its pages' copies. */
  copies?: Slice;
  size: number;
  /** How many of its records have not been recalled since. */
  live: number;
  /** Set if all are from this host. */
  host?: string;
  /** The highest `order` of its URLs. */
  newest: number;
  /** Absent for waiting links. */
  visit?: Pick<Visited, "outcome" | "sessionId"> & { freshness: Pick<Freshness, "at" | "speedup"> };
  concern?: Concern;
}

export interface Leaving extends Rank {
  record: StoredRecord;
  concern?: Concern;
}

/** A long queue of links has larger chunks, since none of them is ever read for one record. */
const MOST_CHUNKS_OF_LINKS = 64;

function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const kindOf = ({ record: { visit }, concern }: Leaving): string =>
  visit ? `${visit.outcome} ${visit.freshness.speedup} ${visit.sessionId !== undefined} ${concern}` : "";

/** A host with many records has a queue of its own, so that the other hosts' can be read while it is busy. */
function* queuesOf(leaving: Leaving[]): Generator<[host: string | undefined, Leaving[]]> {
  for (const alike of groupBy(leaving, kindOf).values()) {
    const mixed: Leaving[][] = [];
    for (const [host, own] of groupBy(alike, ({ record }) => hostOf(record.url))) {
      if (own.length >= 2 * WORKING_SET.chunk) yield [host, own];
      else mixed.push(own);
    }
    yield [undefined, mixed.flat()];
  }
}

async function packChunk(blob: BlobPacker, id: number, host: string | undefined, part: Leaving[]): Promise<Chunk> {
  const records = part.map(({ record }) => record);
  const { priority, order, concern, record } = part[0]!;
  const copies = [...new Set(records.flatMap(({ visit }) => visit?.page?.copy.blob ?? []))];
  const visit = record.visit && {
    outcome: record.visit.outcome,
    sessionId: record.visit.sessionId,
    freshness: { at: record.visit.freshness.at, speedup: record.visit.freshness.speedup },
  };
  return {
    id,
    records: blob.add(await pack(records)),
    copies: copies.length > 0 ? blob.add(await pack(copies)) : undefined,
    size: records.length,
    live: records.length,
    host,
    priority,
    order,
    newest: Math.max(...records.map(({ order }) => order)),
    visit,
    concern,
  };
}

/** Packs records into chunks numbered from `firstId`, and gives each with what it holds. */
export function packChunks(blob: BlobPacker, firstId: number, leaving: Leaving[]): Promise<[Chunk, Leaving[]][]> {
  const packed: Promise<[Chunk, Leaving[]]>[] = [];
  for (const [host, queue] of queuesOf(leaving)) {
    const isOfPages = queue[0]?.record.visit !== undefined;
    queue.sort(isOfPages ? (a, b) => a.order - b.order : (a, b) => (isBetter(a, b) ? -1 : 1));
    const size = Math.max(WORKING_SET.chunk, isOfPages ? 0 : Math.ceil(queue.length / MOST_CHUNKS_OF_LINKS));
    for (let start = 0; start < queue.length; start += size) {
      const part = queue.slice(start, start + size);
      packed.push(packChunk(blob, firstId + packed.length, host, part).then((chunk) => [chunk, part]));
    }
  }
  return Promise.all(packed);
}
