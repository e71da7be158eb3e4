import { checkRecipients } from "../alert/webhooks.ts";
import { checkSavedJob, nextCheckAt, saveSearch } from "../saved/check.ts";
import { listSavedSearches, removeSavedSearch, savedSearchSchema } from "../saved/store.ts";
import { getTopic } from "../topic/store.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const savedSearchRoutes = {
  "GET /api/topics/{topic}/saved-searches": route({
    summary: "A topic's saved searches, and when new matches are next looked for",
    async handle({ platform, param }) {
      const { id } = await getTopic(platform, param("topic"));
      return { searches: await listSavedSearches(platform, id), nextCheckAt: await nextCheckAt(platform, id) };
    },
  }),
  "POST /api/topics/{topic}/saved-searches": route({
    summary: "Save a search, to be told of new pages that match it",
    body: savedSearchSchema,
    async handle({ platform, param, body }) {
      const topic = await getTopic(platform, param("topic"));
      await checkRecipients(platform, body.notify);
      return saveSearch(platform, topic, body);
    },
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
