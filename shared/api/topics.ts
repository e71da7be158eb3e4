import * as z from "zod";
import { defineTopic } from "../crawl/control.ts";
import { type CrawlStatus, crawlStatus } from "../crawl/status.ts";
import { acceptSources, sourcesSchema } from "../fetch/source.ts";
import { liveDocuments } from "../index/manifest.ts";
import { readManifest } from "../index/reader.ts";
import { removeTopic } from "../jobs/housekeeping.ts";
import type { Platform } from "../ports/platform.ts";
import { revisionOf } from "../text/revision.ts";
import { addJob } from "../topic/add.ts";
import { type Topic, topicSchema } from "../topic/definition.ts";
import { ensureTopic, getTopic, listTopics } from "../topic/store.ts";
import { startJob } from "../work/job.ts";
import { revisionQuery, route } from "./route.ts";

async function overview(platform: Platform, topic: Topic): Promise<TopicOverview> {
  const { id, createdAt, ...definition } = topic;
  const [manifest, crawl] = await Promise.all([readManifest(platform, id), crawlStatus(platform, topic)]);
  return {
    name: topic.name,
    createdAt,
    revision: revisionOf(topic),
    pages: liveDocuments(manifest),
    model: manifest.segments.findLast(({ vectors }) => vectors)?.vectors?.model,
    definition,
    crawl,
  };
}

export interface TopicOverview {
  name: string;
  createdAt: number;
  revision: string;
  /** How many can be found. */
  pages: number;
  /** The sentence model that has read its pages. With none, they are found by their words alone. */
  model?: string;
  definition: Omit<Topic, "id" | "createdAt">;
  crawl: CrawlStatus;
}

export const topicRoutes = {
  "GET /api/topics": route({
    summary: "Every topic, with its size and the state of its crawl",
    handle: async ({ platform }) => ({
      topics: await Promise.all((await listTopics(platform)).map((topic) => overview(platform, topic))),
    }),
  }),
  "POST /api/topics": route({
    summary: "Save a topic. Saving a name again changes its definition and keeps its pages.",
    query: revisionQuery,
    body: topicSchema,
    handle: async ({ platform, query, body }) => overview(platform, await defineTopic(platform, body, query.revision)),
  }),
  "GET /api/topics/{topic}": route({
    summary: "One topic",
    handle: async ({ platform, param }) => overview(platform, await getTopic(platform, param("topic"))),
  }),
  "DELETE /api/topics/{topic}": route({
    summary: "Remove a topic and all its pages",
    handle: async ({ platform, param }) => removeTopic(platform, await getTopic(platform, param("topic"))),
  }),
  "POST /api/topics/{topic}/documents": route({
    summary: "Index sources as they are, making the topic if need be",
    body: z.object({
      sources: sourcesSchema,
      more: z
        .boolean()
        .default(false)
        .describe("Another request follows, so end the job once these are stored, before they can be found"),
    }),
    async handle({ platform, param, body }) {
      const { name } = await ensureTopic(platform, param("topic"));
      return startJob(platform, addJob, { ...body, topic: name, sources: await acceptSources(platform, body.sources) });
    },
  }),
};
