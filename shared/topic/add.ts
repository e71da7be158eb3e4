import { type Loaded, loadSources, pageOf, type Source, type SourceFailure } from "../fetch/source.ts";
import { writeBatch } from "../index/batch.ts";
import type { Document } from "../index/document.ts";
import { publish } from "../index/inbox.ts";
import { indexTask } from "../index/task.ts";
import { packCopy } from "../page/copy.ts";
import { contentOf } from "../page/page.ts";
import { BlobPacker } from "../ports/blobs.ts";
import type { Step } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { wordsOf } from "../text/words.ts";
import type { Job } from "../work/job.ts";
import { runNow } from "../work/run.ts";
import { isSiteSearch, type Topic } from "./definition.ts";
import { alone, FOR_RANKING, relevance } from "./relevance.ts";
import { matcherFor } from "./similarity.ts";
import { getTopic } from "./store.ts";

type Prepared = { document: Document; copy?: { type: string; packed: Uint8Array } } | SourceFailure;

export const addedCopiesFolder = (topicId: string): string => `topics/${topicId}/added/`;

export const prepareSources: Step<{ topic: Topic; sources: Loaded[]; now: number }, Prepared[]> = {
  name: "topic.prepare",
  async run({ topic, sources, now }) {
    const matcher = isSiteSearch(topic) && topic.negative.length === 0 ? undefined : matcherFor(topic);
    const prepared: Prepared[] = [];
    for (const source of sources) {
      const page = await pageOf(source);
      if ("error" in page) {
        prepared.push(page);
        continue;
      }
      const content = contentOf(page);
      const similarity = matcher?.similarity(wordsOf(content.title), wordsOf(content.text));
      const score = similarity ? relevance(alone(similarity), FOR_RANKING) : 1;
      prepared.push({
        document: { ...content, id: source.id, url: source.url, relevance: score, storedAt: now },
        copy: "raw" in source ? { type: source.raw.type, packed: packCopy(source.raw.body) } : undefined,
      });
    }
    return prepared;
  },
};

/** Indexes sources as they are, on topic or not. When the job is done they can be found. */
export const addJob: Job<{ topic: string; sources: Source[] }, { indexed: number; failures: SourceFailure[] }, number> =
  {
    name: "topic.add",
    async step(input, platform, cursor) {
      const topic = await getTopic(platform, input.topic);
      const { loaded, next, progress } = await loadSources(platform, input.sources, cursor);
      const failures = loaded.filter((source) => "error" in source);
      const sources = loaded.filter((source): source is Loaded => !("error" in source));
      const copies = new BlobPacker(addedCopiesFolder(topic.id) + newId());
      const documents: Document[] = [];
      for (const prepared of await platform.compute(prepareSources, { topic, sources, now: platform.now() })) {
        if ("error" in prepared) failures.push(prepared);
        else {
          const { document, copy } = prepared;
          documents.push(copy ? { ...document, copy: { ...copies.add(copy.packed), type: copy.type } } : document);
        }
      }
      if (copies.size > 0) await copies.save(platform.blobs);
      if (documents.length > 0) {
        await publish(platform, topic.id, {
          batch: await writeBatch(platform.blobs, topic.id, documents),
          at: platform.now(),
        });
        await runNow(platform, indexTask, topic.id);
      }
      return { results: [{ indexed: documents.length, failures }], next, progress };
    },
  };
