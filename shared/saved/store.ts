import * as z from "zod";
import { notifySchema } from "../alert/recipient.ts";
import type { Platform } from "../ports/platform.ts";
import { listRecords, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { nameSchema } from "../text/schema.ts";

export const savedSearchSchema = z.object({
  name: nameSchema,
  q: z.string().trim().min(1, "give the words to look for").max(1000),
  notify: notifySchema,
});

export interface SavedSearch extends z.output<typeof savedSearchSchema> {
  /** Pages stored up to this time are not news. Absent until the topic's first crawl has ended. */
  baseline?: number;
}

export const savedPartition = (topicId: string): string => `saved/${topicId}`;

const keyOf = (topicId: string, name: string): Key => ({ pk: savedPartition(topicId), sk: name.toLowerCase() });

export function listSavedSearches({ table }: Platform, topicId: string): Promise<SavedSearch[]> {
  return listRecords(table, savedPartition(topicId));
}

/** Saving a name again keeps its baseline. */
export function putSavedSearch({ table }: Platform, topicId: string, search: SavedSearch): Promise<SavedSearch> {
  return updateRecord<SavedSearch, SavedSearch>(table, keyOf(topicId, search.name), (current) => ({
    ...search,
    baseline: current?.baseline ?? search.baseline,
  }));
}

export async function moveBaseline(
  { table }: Platform,
  topicId: string,
  name: string,
  baseline: number,
): Promise<void> {
  await updateRecord<SavedSearch>(table, keyOf(topicId, name), (search) =>
    search && (search.baseline ?? 0) < baseline ? { ...search, baseline } : search,
  );
}

export async function removeSavedSearch({ table }: Platform, topicId: string, name: string): Promise<void> {
  await updateRecord<SavedSearch>(table, keyOf(topicId, name), (search) => {
    if (!search)
      throw new Refusal(
        `There is no saved search named "${name}". See them with: vortal saved list TOPIC`,
        "not-found",
      );
    return undefined;
  });
}
