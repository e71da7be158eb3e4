import * as z from "zod";
import { deleteRange } from "../ports/records.ts";
import { parseInput } from "../text/schema.ts";
import { exportByTopic } from "../topic/archive.ts";
import { getTopic } from "../topic/store.ts";
import type { Background } from "../work/background.ts";
import { checkSavedJob, savedSearchTask, saveSearch } from "./check.ts";
import { listSavedSearches, savedPartition, savedSearchSchema } from "./store.ts";

const recordSchema = savedSearchSchema.extend({ topic: z.string(), baseline: z.number().optional() });

export const background: Background = {
  tasks: [savedSearchTask],
  jobs: [checkSavedJob],
  purgeTopic: ({ table }, topicId) => deleteRange(table, savedPartition(topicId)),
  archive: {
    export: (platform, cursor) =>
      exportByTopic(platform, cursor, async ({ id, name }) => ({
        records: (await listSavedSearches(platform, id)).map((search) => ({ ...search, topic: name })),
      })),
    async restore(platform, records) {
      for (const { topic, ...search } of records.map((record) => parseInput(recordSchema, record))) {
        await saveSearch(platform, await getTopic(platform, topic), search);
      }
      return [];
    },
  },
};
