import { type Loaded, loadSources, pageOf, type Source, type SourceFailure } from "../fetch/source.ts";
import { writeBatch } from "../index/batch.ts";
import type { Document } from "../index/document.ts";
import { publish } from "../index/inbox.ts";
import { indexTask } from "../index/task.ts";
import { packCopy } from "../page/copy.ts";
import { type Content, contentOf } from "../page/page.ts";
import { BlobPacker } from "../ports/blobs.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { wordsOf } from "../text/words.ts";
import type { Job } from "../work/job.ts";
import { runNow } from "../work/run.ts";
import { isSiteSearch } from "./definition.ts";
import { alone, FOR_RANKING, relevance } from "./relevance.ts";
import { measure, type Scoring, scoringOf } from "./scoring.ts";
import { getTopic } from "./store.ts";

export interface Prepared {
  document: Document;
  copy?: { type: string; packed: Uint8Array };
}

export const addedCopiesFolder = (topicId: string): string => `topics/${topicId}/added/`;

/** The relevance of a document that no link led to. */
export function relevanceAlone({ yardstick, marks }: Scoring, id: string, content: Content): number {
  if (marks.has(id)) return Number(marks.get(id));
  if (marks.size === 0 && isSiteSearch(yardstick.terms) && yardstick.terms.negative.length === 0) return 1;
  return relevance(alone(measure(yardstick, content, wordsOf(content.text))), FOR_RANKING);
}

export const prepareSources: Step<{ scoring: Scoring; sources: Loaded[]; now: number }, (Prepared | SourceFailure)[]> =
  {
    name: "topic.prepare",
    async run({ scoring, sources, now }) {
      const prepared: (Prepared | SourceFailure)[] = [];
      for (const source of sources) {
        const page = await pageOf(source);
        if ("error" in page) {
          prepared.push(page);
          continue;
        }
        const { id, url } = source;
        const content = contentOf(page);
        prepared.push({
          document: { ...content, id, url, relevance: relevanceAlone(scoring, id, content), storedAt: now },
          copy: "raw" in source ? { type: source.raw.type, packed: packCopy(source.raw.body) } : undefined,
        });
      }
      return prepared;
    },
  };

/** Stores documents with their copies, and returns once they can be found. */
export async function indexPrepared(platform: Platform, topicId: string, prepared: Prepared[]): Promise<void> {
  if (prepared.length === 0) return;
  const copies = new BlobPacker(addedCopiesFolder(topicId) + newId());
  const documents = prepared.map(({ document, copy }) =>
    copy ? { ...document, copy: { ...copies.add(copy.packed), type: copy.type } } : document,
  );
  if (copies.size > 0) await copies.save(platform.blobs);
  await publish(platform, topicId, { batch: await writeBatch(platform.blobs, topicId, documents), at: platform.now() });
  await runNow(platform, indexTask, topicId);
}

/** Indexes sources as they are, on topic or not. */
export const addJob: Job<{ topic: string; sources: Source[] }, { indexed: number; failures: SourceFailure[] }, number> =
  {
    name: "topic.add",
    async step(input, platform, cursor) {
      const topic = await getTopic(platform, input.topic);
      const { loaded, next, progress } = await loadSources(platform, input.sources, cursor);
      const sources = loaded.filter((source): source is Loaded => !("error" in source));
      const read = await platform.compute(prepareSources, {
        scoring: await scoringOf(platform, topic),
        sources,
        now: platform.now(),
      });
      const prepared = read.filter((each) => "document" in each);
      await indexPrepared(platform, topic.id, prepared);
      const failures = [...loaded, ...read].filter((each) => "error" in each);
      return { results: [{ indexed: prepared.length, failures }], next, progress };
    },
  };
