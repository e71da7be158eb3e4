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
import type { LaneEvent, Visited } from "./lane/events.ts";
import { sendHandovers } from "./lane/exchange.ts";
import { packEvents } from "./lane/journal.ts";
import { type Lane, laneOf, type UrlRecord } from "./lane/lane.ts";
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
      freshness: z.looseObject({ at: z.number(), haste: z.number().int() }),
      page: pageSchema.optional(),
    })
    .optional(),
  copy: exportedCopySchema.optional(),
  document: exportedDocumentSchema.optional(),
});
type ExportedUrl = z.output<typeof recordSchema>;

async function recordOf(platform: Platform, topic: Topic, lane: Lane, stored: UrlRecord): Promise<unknown> {
  const { url, role, score, offTopicRun, depth, seed, visit } = stored;
  const page = visit?.page;
  const holdsDocument = page?.document !== undefined && lane.byDocument.get(page.document) === url;
  const document = holdsDocument ? await findDocument(platform, topic.id, page.document!) : undefined;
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
      events.push(visited.page && !("title" in visit.page!) ? upgradeVisit(visited) : visited);
    }
    if (document) documents.push({ ...document, copy } as Document);
  }
  const at = platform.now();
  const packed = await Promise.all(byLane.map(packEvents));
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
    exportByTopic<{ lane: number; order: number }>(platform, cursor, (topic, place = { lane: 0, order: 0 }) =>
      readFromLane(
        platform,
        topic,
        () => place.lane,
        async (lane) => {
          const records: unknown[] = [];
          let bytes = 0;
          for (const stored of lane.urls.values()) {
            if (stored.order < place.order || !lane.owns(stored.url)) continue;
            const record = await recordOf(platform, topic, lane, stored);
            bytes += Buffer.byteLength(JSON.stringify(record));
            if (bytes > BACKUP_PAGE_BYTES && records.length > 0)
              return { records, place: { ...place, order: stored.order } };
            records.push(record);
          }
          return { records, place: place.lane + 1 < lane.share.of ? { lane: place.lane + 1, order: 0 } : undefined };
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
