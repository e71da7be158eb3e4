import * as z from "zod";
import { readLogins } from "../fetch/login.ts";
import { finishIndexing } from "../index/catch-up.ts";
import type { Document } from "../index/document.ts";
import { listDocuments } from "../index/reader.ts";
import type { Copy } from "../page/copy.ts";
import { PAGE_TYPES } from "../page/page.ts";
import { readSlice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import type { BackupSection } from "../work/handlers.ts";
import { indexPrepared } from "./add.ts";
import { type Topic, topicSchema } from "./definition.ts";
import { headerLogins, loginsOwner } from "./identity.ts";
import { listMarks, putMarks } from "./marks.ts";
import { wasAdded } from "./rescore-added.ts";
import { findTopic, getTopic, listTopics, saveTopic } from "./store.ts";
import { upgradeDefinition, withoutLogins } from "./upgrade.ts";

/** A page copy as it travels: compressed as it is stored, in base64. */
export const exportedCopySchema = z.object({ type: z.string(), packed: z.string() });

export const exportedDocumentSchema = z.looseObject({
  id: z.string(),
  title: z.string(),
  text: z.string(),
  passages: z.array(z.looseObject({ start: z.number(), heading: z.number() })).optional(),
  links: z.array(z.tuple([z.int32().min(0), z.string(), z.array(z.number())])).optional(),
  aside: z.string(),
  type: z.enum(PAGE_TYPES),
  relevance: z.number(),
  storedAt: z.number(),
  copy: z.undefined().optional(),
});

const markSchema = z.object({
  id: z.string(),
  title: z.string(),
  onTopic: z.boolean(),
  profile: z.array(z.tuple([z.string(), z.number()])),
  embedding: z.object({ model: z.string(), packed: z.string().optional() }).optional(),
  at: z.number(),
});

const recordSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("topic"),
    definition: topicSchema,
    marks: z.array(markSchema),
    /** The origins for which it had a login, which a backup does not hold. */
    logins: z.array(z.string()).default([]),
  }),
  z.object({
    kind: z.literal("document"),
    topic: z.string(),
    document: exportedDocumentSchema,
    copy: exportedCopySchema.optional(),
  }),
]);

export const BACKUP_PAGE_BYTES = 2.5 * 1024 * 1024;
const DOCUMENTS_PER_PAGE = 2000;

export async function exportCopy({ blobs }: Platform, copy: Copy): Promise<z.output<typeof exportedCopySchema>> {
  return { type: copy.type, packed: (await readSlice(blobs, copy)).toString("base64") };
}

/** Walks the topics by name. `pageOf` gives one page of a topic's records, and where its next page starts. */
export async function exportByTopic<Place>(
  platform: Platform,
  cursor: string | undefined,
  pageOf: (topic: Topic, place: Place | undefined) => Promise<{ records: unknown[]; place?: Place }>,
): Promise<{ records: unknown[]; next?: string }> {
  const topics = await listTopics(platform);
  const [name, from]: [string | undefined, Place?] = cursor ? JSON.parse(cursor) : [topics[0]?.name];
  const index = topics.findIndex((topic) => Buffer.compare(Buffer.from(topic.name), Buffer.from(name ?? "")) >= 0);
  const [topic, following] = [topics[index], topics[index + 1]];
  if (!topic) return { records: [] };
  const { records, place } = await pageOf(topic, topic.name === name ? from : undefined);
  if (place !== undefined) return { records, next: JSON.stringify([topic.name, place]) };
  return { records, next: following && JSON.stringify([following.name]) };
}

/** Topics, their marks and the documents that were added to them. Crawled pages are the crawl's to back up. */
export const backup: BackupSection = {
  export: (platform, cursor) =>
    exportByTopic<{ after?: number; skip: number }>(platform, cursor, async (topic, place) => {
      // A backup that does not say whether a described topic is a site search is of format 1.
      const { id, createdAt: _, ...definition } = { ...topic, siteSearch: topic.siteSearch ?? false };
      if (!place) {
        await finishIndexing(platform, id);
        const logins = Object.keys(await readLogins(platform, loginsOwner(id)));
        const record = { kind: "topic", definition, marks: await listMarks(platform, id), logins };
        return { records: [record], place: { skip: 0 } };
      }
      const { documents, next } = await listDocuments(platform, id, DOCUMENTS_PER_PAGE, place.after);
      const records: unknown[] = [];
      let bytes = 0;
      for (const { copy, ...document } of documents.filter(wasAdded).slice(place.skip)) {
        const record = {
          kind: "document",
          topic: topic.name,
          document,
          copy: copy && (await exportCopy(platform, copy)),
        };
        bytes += Buffer.byteLength(JSON.stringify(record));
        if (bytes > BACKUP_PAGE_BYTES && records.length > 0)
          return { records, place: { ...place, skip: place.skip + records.length } };
        records.push(record);
      }
      return { records, place: next === undefined ? undefined : { after: next, skip: 0 } };
    }),

  async restore(platform, given) {
    const records = given.map((record) => parseInput(recordSchema, record));
    const notes: string[] = [];
    for (const { definition, marks, logins } of records.filter((record) => record.kind === "topic")) {
      await headerLogins(platform, definition, await findTopic(platform, definition.name)).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        notes.push(`A backup holds no headers or cookie. Save the topic "${definition.name}" with them again.`);
        definition.crawl.headers = undefined;
      });
      const { id, name } = await saveTopic(platform, upgradeDefinition(definition));
      await putMarks(platform, id, marks.map(withoutLogins));
      const kept = await readLogins(platform, loginsOwner(id));
      for (const origin of logins.filter((origin) => !kept[origin]))
        notes.push(`The topic "${name}" needs its login for ${origin}. Save it with user:password@ in that seed.`);
    }
    const documents = records.filter((record) => record.kind === "document");
    for (const name of new Set(documents.map(({ topic }) => topic))) {
      const prepared = documents
        .filter(({ topic }) => topic === name)
        .map(({ document, copy }) => ({
          document: withoutLogins(document as Document),
          copy: copy && { type: copy.type, packed: Buffer.from(copy.packed, "base64") },
        }));
      await indexPrepared(platform, (await getTopic(platform, name)).id, prepared);
    }
    return notes;
  },
};
