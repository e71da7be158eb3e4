import { contentOfSource, type ReadPage, readSources, type TextSource } from "../fetch/read-sources.ts";
import type { Source, SourceFailure } from "../fetch/source.ts";
import type { SourceMetadata } from "../fetch/source-metadata.ts";
import { type PackedBatch, packBatch, saveBatch } from "../index/batch.ts";
import { backfill, indexUpTo } from "../index/catch-up.ts";
import type { Document } from "../index/document.ts";
import { endOfInbox, publish } from "../index/inbox.ts";
import type { Content } from "../page/page.ts";
import { BlobPacker } from "../ports/blobs.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { SECOND } from "../text/duration.ts";
import { fingerprintOf } from "../text/fingerprint.ts";
import { wordsOf } from "../text/words.ts";
import type { Job } from "../work/job.ts";
import { Classifier, exampleOf } from "./classifier.ts";
import { identityOfTopic } from "./identity.ts";
import { listMarks } from "./marks.ts";
import { measure } from "./measures.ts";
import { type Scoring, scoringFrom } from "./scoring.ts";
import { getTopic } from "./store.ts";

export interface Prepared {
  document: Document;
  copy?: ReadPage["copy"];
}

export const addedCopiesFolder = (topicId: string): string => `topics/${topicId}/added/`;

/** Gives the relevance of documents that no link led to. It only orders them, so words are enough. */
export function relevanceAlone({ profile, marks }: Scoring): (id: string, content: Content, had?: number) => number {
  if (!profile.withWords && profile.terms.negative.length === 0) return (_id, _content, had = 1) => had;
  const classifier = new Classifier(profile, [...marks.values()].map(exampleOf), []);
  return (id, content) =>
    marks.has(id)
      ? Number(marks.get(id)!.onTopic)
      : classifier.similarityOf(measure(profile, content, wordsOf(content.text))).score;
}

/** Documents and their copies, ready to store. */
interface Parcel {
  batch: PackedBatch;
  copies: { blob: string; bytes: Uint8Array };
}

function parcelOf(topicId: string, prepared: Prepared[]): Parcel {
  const packer = new BlobPacker(addedCopiesFolder(topicId) + newId());
  const documents = prepared.map(({ document, copy }) =>
    copy ? { ...document, copy: { ...packer.add(copy.packed), type: copy.type } } : document,
  );
  const bytes = Buffer.concat(prepared.flatMap(({ copy }) => copy?.packed ?? []));
  return { batch: packBatch(documents), copies: { blob: packer.key, bytes } };
}

/** What an export or an archive says of a page goes before what its bytes do. */
function withMetadata(document: Document, metadata: SourceMetadata): Document {
  const { published = document.published, type = document.type, language = document.language } = metadata;
  return {
    ...document,
    published,
    type,
    language,
    storedAt: Math.min(document.storedAt, metadata.storedAt ? Date.parse(metadata.storedAt) : Infinity),
    gone: metadata.gone ? Date.parse(metadata.gone) : undefined,
    ...(metadata.crawled && { fingerprint: fingerprintOf(wordsOf(document.text)), added: true }),
  };
}

export const prepareSources: Step<
  {
    topicId: string;
    scoring: Scoring;
    sources: (TextSource | SourceFailure)[];
    metadata: (SourceMetadata | undefined)[];
    now: number;
  },
  { parcel: Parcel; failures: SourceFailure[] }
> = {
  name: "topic.prepare",
  run({ topicId, scoring, sources, metadata, now }) {
    const failures = sources.filter((source) => "error" in source);
    const relevanceOf = relevanceAlone(scoring);
    const prepared = sources.flatMap((source, at): Prepared[] => {
      if ("error" in source) return [];
      const { id, url } = source;
      const content = contentOfSource(source);
      const document = {
        id,
        url,
        relevance: relevanceOf(id, content, metadata[at]?.relevance),
        storedAt: now,
        ...content,
      };
      return [
        {
          document: metadata[at] ? withMetadata(document, metadata[at]) : document,
          copy: "copy" in source ? source.copy : undefined,
        },
      ];
    });
    return { parcel: parcelOf(topicId, prepared), failures };
  },
};

/** How long a batch waits for those that are said to follow it. */
const HELD_MS = 10 * SECOND;

/** Hands a parcel to the index, behind all that wait there, and returns its time in the inbox. */
async function send(platform: Platform, topicId: string, { batch, copies }: Parcel, more: boolean): Promise<number> {
  if (copies.bytes.length > 0) await platform.blobs.put(copies.blob, copies.bytes);
  const saved = await saveBatch(platform.blobs, topicId, batch);
  const at = await endOfInbox(platform, topicId);
  await publish(platform, topicId, { batch: saved, at, heldUntil: more ? at + HELD_MS : undefined });
  return at;
}

/** Stores documents with their copies, and returns once they can be found. */
export async function indexPrepared(platform: Platform, topicId: string, prepared: Prepared[]): Promise<void> {
  const at = await send(platform, topicId, parcelOf(topicId, prepared), false);
  while (!(await indexUpTo(platform, topicId, at))) platform.process.stopping.throwIfAborted();
}

/**
 * Indexes sources as they are, on topic or not. It ends once they and all that were added before can be found, by meaning
 * too, or, if `more` are to follow, as soon as they are stored.
 */
export const addJob: Job<
  { topic: string; sources: Source[]; more?: boolean },
  { indexed: number; failures: SourceFailure[] },
  { start: number } | { sentAt: number }
> = {
  name: "topic.add",
  async step(input, platform, cursor = { start: 0 }) {
    const topic = await getTopic(platform, input.topic);
    if ("sentAt" in cursor) {
      const total = input.sources.length;
      const found = (await indexUpTo(platform, topic.id, cursor.sentAt)) && (await backfill(platform, topic.id));
      return { results: [], next: found ? undefined : cursor, progress: { done: total, total } };
    }
    const { loaded, next, progress } = await readSources(platform, input.sources, cursor.start, {
      withCopy: true,
      identity: await identityOfTopic(platform, topic),
      render: topic.crawl.render,
    });
    const { parcel, failures } = await platform.compute(prepareSources, {
      topicId: topic.id,
      scoring: scoringFrom(topic, await listMarks(platform, topic.id)),
      sources: loaded,
      metadata: input.sources
        .slice(cursor.start, next)
        .map((source) => (source.kind === "url" ? undefined : source.metadata)),
      now: platform.now(),
    });
    const results = [{ indexed: parcel.batch.documents, failures }];
    if (next !== undefined) {
      if (parcel.batch.documents > 0) await send(platform, topic.id, parcel, true);
      return { results, next: { start: next }, progress };
    }
    // Sent even if it is empty, since the last batch is what ends the wait of those before it.
    const sentAt = await send(platform, topic.id, parcel, input.more ?? false);
    return { results, next: input.more ? undefined : { sentAt }, progress };
  },
};
