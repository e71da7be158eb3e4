import * as z from "zod";
import { deleteRange } from "../ports/records.ts";
import { parseInput } from "../text/schema.ts";
import { exportByTopic } from "../topic/backup.ts";
import { getTopic } from "../topic/store.ts";
import type { Handlers } from "../work/handlers.ts";
import { checkSavedJob, savedSearchTask, saveSearch } from "./check.ts";
import { listSavedSearches, savedPartition, savedSearchSchema } from "./store.ts";

const recordSchema = savedSearchSchema.extend({ topic: z.string(), baseline: z.number().optional() });

export const handlers: Handlers = {
  tasks: [savedSearchTask],
  jobs: [checkSavedJob],
  purgeTopic: ({ table }, topicId) => deleteRange(table, savedPartition(topicId)),
  backup: {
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
