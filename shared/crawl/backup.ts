import * as z from "zod";
import { writeBatch } from "../index/batch.ts";
import type { Document } from "../index/document.ts";
import { publish } from "../index/inbox.ts";
import { findDocument } from "../index/reader.ts";
import { indexTask } from "../index/task.ts";
import { BlobPacker } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { parseInput } from "../text/schema.ts";
import { normaliseUrl } from "../text/url.ts";
import {
  BACKUP_PAGE_BYTES,
  exportByTopic,
  exportCopy,
  exportedCopySchema,
  exportedDocumentSchema,
} from "../topic/backup.ts";
import type { Topic } from "../topic/definition.ts";
import { getTopic } from "../topic/store.ts";
import type { BackupSection } from "../work/handlers.ts";
import { runNow } from "../work/run.ts";
import { scheduleRefresh } from "./control.ts";
import { crawlFolder, laneId } from "./keys.ts";
import type { LaneEvent, StoredRecord, Visited } from "./lane/events.ts";
import { sendHandovers } from "./lane/exchange.ts";
import { pack } from "./lane/journal.ts";
import { type Lane, laneOf } from "./lane/lane.ts";
import { readFromLane } from "./lane/load.ts";
import { readLanes } from "./lane/state.ts";
import { laneTask } from "./session/task.ts";
import { upgradeVisit } from "./upgrade.ts";

const count = z.number().int().min(0);
const pageSchema = z.looseObject({
  similarity: z.object({ score: z.number(), defined: z.boolean() }),
  digest: z.string(),
});

/** One URL that the crawl knows: how it was reached and, if it was fetched, what it gave. */
const recordSchema = z.object({
  topic: z.string(),
  url: z.string().refine((url) => normaliseUrl(url) === url, "is not a web address"),
  path: z.object({
    role: z.enum(["page", "listing"]),
    score: z.number(),
    offTopicRun: count,
    depth: count,
    seed: count,
  }),
  /** The day that a feed gives it. */
  published: z.string().optional(),
  visit: z
    .looseObject({
      outcome: z.string(),
      freshness: z.looseObject({ at: z.number(), speedup: z.number().int().optional() }),
      page: pageSchema.optional(),
    })
    .optional(),
  copy: exportedCopySchema.optional(),
  document: exportedDocumentSchema.optional(),
});
type ExportedUrl = z.output<typeof recordSchema>;

async function recordOf(platform: Platform, topic: Topic, stored: StoredRecord): Promise<unknown> {
  const { url, role, score, offTopicRun, depth, seed, visit } = stored;
  const page = visit?.page;
  const holdsDocument = stored.holds?.includes("document");
  const document = holdsDocument ? await findDocument(platform, topic.id, page!.document!) : undefined;
  return {
    topic: topic.name,
    url,
    path: { role, score, offTopicRun, depth, seed },
    published: stored.published,
    visit: visit && { ...visit, page: page && { ...page, copy: undefined } },
    copy: page && (await exportCopy(platform, page.copy)),
    document: document && { ...document, copy: undefined },
  };
}

/** Where an export goes on: at a chunk and then in memory. `order` holds only while that is still the same `source`. */
interface Place {
  lane: number;
  chunk: number;
  source?: string;
  order?: number;
}

/** A record only ever moves to memory or to a later chunk, so none is missed while the crawl goes on. */
async function* recordsFrom(lane: Lane, from: Place): AsyncGenerator<[StoredRecord, Place]> {
  const { chunks, nextId } = lane.spill;
  for (const chunk of [...[...chunks.values()].filter(({ id }) => id >= from.chunk), undefined]) {
    const source = chunk ? `chunk ${chunk.id}` : `memory ${nextId}`;
    const records = chunk ? await lane.read(chunk) : [...lane.urls.values()].map((record) => lane.stored(record));
    for (const record of records.sort((a, b) => a.order - b.order)) {
      const { url, order } = record;
      if (lane.owns(url) && (source !== from.source || order >= from.order!))
        yield [record, { lane: from.lane, chunk: chunk?.id ?? nextId, source, order }];
    }
  }
}

async function restoreUrls(platform: Platform, topic: Topic, records: ExportedUrl[]): Promise<void> {
  const lanes = (await readLanes(platform, topic.id)).length;
  const blob = new BlobPacker(crawlFolder(topic.id) + newId());
  const byLane = Array.from({ length: lanes }, (): LaneEvent[] => []);
  const documents: Document[] = [];
  for (const { url, path, published, visit, copy: exported, document } of records) {
    const events = byLane[laneOf(url, lanes)]!;
    const copy = exported && { ...blob.add(Buffer.from(exported.packed, "base64")), type: exported.type };
    events.push({
      kind: "found",
      urls: [url],
      ...path,
      priorities: [path.score],
      dates: published ? { [url]: published } : undefined,
    });
    if (visit) {
      const visited = {
        ...visit,
        kind: "visited",
        url,
        page: copy && visit.page && { ...visit.page, copy },
      } as Visited;
      events.push(visit.freshness.speedup === undefined ? upgradeVisit(visited) : visited);
    }
    if (document) documents.push({ ...document, copy } as Document);
  }
  const at = platform.now();
  const packed = await Promise.all(byLane.map(pack));
  const handovers = packed.map((events, to) => ({ to, at, events: blob.add(events) }));
  await blob.save(platform.blobs);
  await sendHandovers(platform, topic.id, handovers);
  if (documents.length > 0)
    await publish(platform, topic.id, { batch: await writeBatch(platform, topic.id, documents), at });
  for (const { to } of handovers) await runNow(platform, laneTask, laneId(topic.id, to));
  await runNow(platform, indexTask, topic.id);
  await scheduleRefresh(platform, topic);
}

/** Every URL of every crawl, with its copy and its document, so that a restored topic needs no new fetch. */
export const backup: BackupSection = {
  export: (platform, cursor) =>
    exportByTopic<Place>(platform, cursor, (topic, place = { lane: 0, chunk: 0 }) =>
      readFromLane(
        platform,
        topic,
        () => place.lane,
        async (lane) => {
          const records: unknown[] = [];
          let bytes = 0;
          for await (const [stored, at] of recordsFrom(lane, place)) {
            const record = await recordOf(platform, topic, stored);
            bytes += Buffer.byteLength(JSON.stringify(record));
            if (bytes > BACKUP_PAGE_BYTES && records.length > 0) return { records, place: at };
            records.push(record);
          }
          return { records, place: place.lane + 1 < lane.share.of ? { lane: place.lane + 1, chunk: 0 } : undefined };
        },
      ),
    ),

  async restore(platform, given) {
    const records = given.map((record) => parseInput(recordSchema, record));
    for (const name of new Set(records.map(({ topic }) => topic))) {
      await restoreUrls(
        platform,
        await getTopic(platform, name),
        records.filter(({ topic }) => topic === name),
      );
    }
    return [];
  },
};
