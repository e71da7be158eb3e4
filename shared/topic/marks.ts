import { findDocument } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { entryOf, listRecords, readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { hashText } from "../text/hash.ts";
import { Refusal } from "../text/refusal.ts";
import { wordsOf } from "../text/words.ts";
import type { Topic } from "./definition.ts";
import { type TermVector, termVectorOf } from "./term-vector.ts";

/** A user's verdict on one page. It overrules the page's score, and changes the scores of pages like it. */
export interface Mark {
  /** The document's id. */
  id: string;
  title: string;
  onTopic: boolean;
  profile: TermVector;
  at: number;
}

export const marksPartition = (topicId: string): string => `marks/${topicId}`;

const keyOf = (topicId: string, id: string): Key => ({ pk: marksPartition(topicId), sk: String(hashText(id)) });

/** Oldest first. */
export async function listMarks({ table }: Platform, topicId: string): Promise<Mark[]> {
  return (await listRecords<Mark>(table, marksPartition(topicId))).sort((a, b) => a.at - b.at);
}

export function putMarks({ table }: Platform, topicId: string, marks: Mark[]): Promise<void> {
  return table.put(marks.map((mark) => entryOf(keyOf(topicId, mark.id), mark)));
}

/** Marks a result on or off topic, or with null takes its mark away. The caller has the topic's pages scored again. */
export async function markPage(platform: Platform, topic: Topic, id: string, onTopic: boolean | null): Promise<void> {
  const key = keyOf(topic.id, id);
  if (onTopic === null) return platform.table.delete([key]);
  const document = await findDocument(platform, topic.id, id);
  const described = document
    ? { title: document.title, profile: termVectorOf(wordsOf(`${document.title} ${document.text}`)) }
    : await readRecord<Mark>(platform.table, key);
  if (!described) throw new Refusal(`"${topic.name}" has no result with the id ${id}.`, "not-found");
  await writeRecord(platform.table, key, { ...described, id, onTopic, at: platform.now() } satisfies Mark);
}
