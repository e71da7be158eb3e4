import { checkSavedJob, saveSearch } from "../saved/check.ts";
import { listSavedSearches, removeSavedSearch, savedSearchSchema } from "../saved/store.ts";
import { getTopic } from "../topic/store.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const savedSearchRoutes = {
  "GET /api/topics/{topic}/saved-searches": route({
    summary: "A topic's saved searches",
    handle: async ({ platform, param }) => ({
      searches: await listSavedSearches(platform, (await getTopic(platform, param("topic"))).id),
    }),
  }),
  "POST /api/topics/{topic}/saved-searches": route({
    summary: "Save a search, to be told of new pages that match it",
    body: savedSearchSchema,
    handle: async ({ platform, param, body }) => saveSearch(platform, await getTopic(platform, param("topic")), body),
  }),
  "DELETE /api/topics/{topic}/saved-searches/{name}": route({
    summary: "Remove a saved search",
    handle: async ({ platform, param }) =>
      removeSavedSearch(platform, (await getTopic(platform, param("topic"))).id, param("name")),
  }),
  "POST /api/topics/{topic}/saved-searches/check": route({
    summary: "Look for new matches now, and send their alerts",
    handle: async ({ platform, param }) =>
      startJob(platform, checkSavedJob, { topic: (await getTopic(platform, param("topic"))).name }),
  }),
};
