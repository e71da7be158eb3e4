import { writeBatch } from "../index/batch.ts";
import type { Amendment, Document } from "../index/document.ts";
import { publish } from "../index/inbox.ts";
import { listDocuments } from "../index/reader.ts";
import type { Step } from "../ports/platform.ts";
import type { Task } from "../work/task.ts";
import { relevanceAlone } from "./add.ts";
import { listMarks } from "./marks.ts";
import { type Scoring, scoringFrom } from "./scoring.ts";
import { findTopicById } from "./store.ts";

const DOCUMENTS_PER_BATCH = 2000;

/** A crawl gives its pages fingerprints, and scores them again itself. */
export const wasAdded = (document: Document): boolean => document.added ?? document.fingerprint === undefined;

export const scoreDocuments: Step<{ scoring: Scoring; documents: Document[] }, Amendment[]> = {
  name: "topic.score",
  unlimited: true,
  run({ scoring, documents }) {
    const relevanceOf = relevanceAlone(scoring);
    return documents.map((document) => ({ id: document.id, relevance: relevanceOf(document.id, document) }));
  },
};

/** Scores a topic's added documents again. Its id is the topic's, and it has a state only while it works. */
export const rescoreAddedTask: Task<{ version: string; after: number }> = {
  kind: "topic.rescore",
  queue: "job",
  async run(turn, platform) {
    const topic = await findTopicById(platform, turn.id);
    const scoring = topic && scoringFrom(topic, await listMarks(platform, topic.id));
    const after = turn.state?.version === scoring?.version ? turn.state?.after : undefined;
    const page = await listDocuments(platform, turn.id, DOCUMENTS_PER_BATCH, after);
    const documents = page.documents.filter(wasAdded);
    if (scoring && documents.length > 0) {
      const amendments = await platform.compute(scoreDocuments, { scoring, documents });
      await publish(platform, turn.id, {
        batch: await writeBatch(platform, turn.id, [], amendments),
        at: platform.now(),
      });
    }
    await turn.commit(scoring && page.next !== undefined ? { version: scoring.version, after: page.next } : undefined);
    return turn.state && platform.now();
  },
};
