import type { Content } from "../page/page.ts";
import type { Platform } from "../ports/platform.ts";
import { entryOf, listRecords } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { hashText } from "../text/hash.ts";
import { wordsOf } from "../text/words.ts";
import type { Embedding } from "./measures.ts";
import { type TermVector, termVectorOf } from "./term-vector.ts";

/** A user's word on one page. It overrules the page's score, and sways the scores of pages like it. */
export interface Mark {
  /** The document's id. */
  id: string;
  title: string;
  onTopic: boolean;
  profile: TermVector;
  embedding?: Embedding;
  at: number;
}

/** What a mark keeps of its page, for when the page itself is in another lane, or is not a crawled one. */
export type Marked = Pick<Mark, "title" | "profile" | "embedding">;

export const marksPartition = (topicId: string): string => `marks/${topicId}`;

const keyOf = (topicId: string, id: string): Key => ({ pk: marksPartition(topicId), sk: String(hashText(id)) });

/** Oldest first. */
export async function listMarks({ table }: Platform, topicId: string): Promise<Mark[]> {
  return (await listRecords<Mark>(table, marksPartition(topicId))).sort((a, b) => a.at - b.at);
}

export function putMarks({ table }: Platform, topicId: string, marks: Mark[]): Promise<void> {
  return table.put(marks.map((mark) => entryOf(keyOf(topicId, mark.id), mark)));
}

export function liftMark({ table }: Platform, topicId: string, id: string): Promise<void> {
  return table.delete([keyOf(topicId, id)]);
}

export function markedOf({ title, text }: Content, embedding: Embedding | undefined): Marked {
  return { title, profile: termVectorOf(wordsOf(`${title} ${text}`)), embedding };
}
