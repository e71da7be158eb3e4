import * as z from "zod";
import { notifySchema } from "../alert/recipient.ts";
import type { Platform } from "../ports/platform.ts";
import { listRecords, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { nameSchema } from "../text/schema.ts";

export const savedSearchSchema = z.object({
  name: nameSchema
    .optional()
    .describe("Using a name again changes that search. By default one is made from the query."),
  q: z.string().trim().min(1, "give the words to look for").max(1000),
  notify: notifySchema,
});

export interface SavedSearch extends z.output<typeof savedSearchSchema> {
  name: string;
  /** Pages stored up to this time are not new. Absent in one saved before its topic's first crawl, until that ends. */
  baseline?: number;
  savedAt?: number;
  /** The last time that it raised an alert, and of how many pages. */
  lastFound?: { at: number; pages: number };
}

export type GivenSearch = Omit<SavedSearch, "name"> & { name?: string };

/** Leaves room in a name for a number. */
const SLUG_LENGTH = 56;

export const savedPartition = (topicId: string): string => `saved/${topicId}`;

const keyOf = (topicId: string, name: string): Key => ({ pk: savedPartition(topicId), sk: name.toLowerCase() });

export function listSavedSearches({ table }: Platform, topicId: string): Promise<SavedSearch[]> {
  return listRecords(table, savedPartition(topicId));
}

function slugOf(query: string): string {
  const words = query
    .toLowerCase()
    .normalize("NFC")
    .match(/[\p{L}\p{N}]+/gu) ?? ["search"];
  return [...words.join("-")].slice(0, SLUG_LENGTH).join("");
}

/** Saving a name again keeps its baseline. A search with no name replaces only one with the same query. */
export async function putSavedSearch(platform: Platform, topicId: string, given: GivenSearch): Promise<SavedSearch> {
  const slug = slugOf(given.q);
  const twin = (await listSavedSearches(platform, topicId)).find(
    ({ q, name }) => q === given.q && name.startsWith(slug),
  );
  for (let count = 1; ; count++) {
    const name = given.name ?? (count === 1 ? (twin?.name ?? slug) : `${slug}-${count}`);
    const saved = await updateRecord<SavedSearch, SavedSearch>(platform.table, keyOf(topicId, name), (current) =>
      current && !given.name && current.q !== given.q
        ? current
        : { ...given, name, baseline: current?.baseline ?? given.baseline },
    );
    if (saved.q === given.q) return saved;
  }
}

export async function moveBaseline(
  { table }: Platform,
  topicId: string,
  name: string,
  baseline: number,
  lastFound?: SavedSearch["lastFound"],
): Promise<void> {
  await updateRecord<SavedSearch>(table, keyOf(topicId, name), (search) =>
    search && (search.baseline ?? 0) < baseline
      ? { ...search, baseline, lastFound: lastFound ?? search.lastFound }
      : search,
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
