import * as z from "zod";
import { haltCrawl, startCrawl } from "../crawl/control.ts";
import { explainJob } from "../crawl/explain.ts";
import { markPage } from "../crawl/mark.ts";
import { reviewJob } from "../crawl/review.ts";
import { crawlStatus } from "../crawl/status.ts";
import { trialJob } from "../crawl/trial.ts";
import { withoutLogin } from "../fetch/login.ts";
import { acceptSources, type UrlSource } from "../fetch/source.ts";
import { findDocument } from "../index/reader.ts";
import { hidesPaths, publicIdOf } from "../search/file-names.ts";
import { urlSchema } from "../text/schema.ts";
import { topicSchema } from "../topic/definition.ts";
import { sealTopic } from "../topic/identity.ts";
import { listMarks } from "../topic/marks.ts";
import { findTopic, getTopic } from "../topic/store.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const crawlRoutes = {
  "GET /api/topics/{topic}/crawl": route({
    summary: "The progress of a topic's crawl: its counts, harvest curve, best sites and next links",
    handle: async ({ platform, param }) => crawlStatus(platform, await getTopic(platform, param("topic"))),
  }),
  "POST /api/topics/{topic}/crawl": route({
    summary: "Start or resume a topic's crawl, check all its pages for changes now, or pause or stop it",
    body: z.object({
      action: z.enum(["start", "refresh", "pause", "stop"]).default("start"),
      maxPages: z.number().int().min(1).optional(),
    }),
    async handle({ platform, param, body: { action, maxPages } }) {
      const topic = await getTopic(platform, param("topic"));
      if (action === "pause" || action === "stop")
        await haltCrawl(platform, topic, action === "pause" ? "paused" : "stopped");
      else await startCrawl(platform, topic, action === "start" ? "crawl" : "refresh-all", maxPages);
      return crawlStatus(platform, topic);
    },
  }),
  "POST /api/topics/{topic}/why": route({
    summary: "What became of a URL in a topic's crawl, and why",
    access: "read",
    // Results show an address without its scheme, even where the host has no dot.
    body: z.object({
      url: z
        .string()
        .overwrite((text) => text.replace(/^\s*(?=[\w-]+(:\d+)?\/)/, "http://"))
        .pipe(urlSchema),
    }),
    async handle({ platform, param, body }) {
      const { name } = await getTopic(platform, param("topic"));
      return startJob(platform, explainJob, { topic: name, url: withoutLogin(body.url) }, "read");
    },
  }),
  "POST /api/topics/{topic}/review": route({
    summary: "The few pages that Vortal is least sure of, and so would learn most from having marked",
    body: z.object({ limit: z.number().int().min(1).max(50).default(10) }),
    async handle({ platform, param, body: { limit } }) {
      const { name } = await getTopic(platform, param("topic"));
      return startJob(platform, reviewJob, { topic: name, limit });
    },
  }),
  "POST /api/topic-trials": route({
    summary: "Fetch a URL and judge it by a draft topic, storing nothing",
    body: z.object({ definition: topicSchema, url: urlSchema }),
    async handle({ platform, body: { definition, url } }) {
      const [source] = await acceptSources(platform, [{ kind: "url", id: url, url }]);
      const sealed = await sealTopic(platform, definition, await findTopic(platform, definition.name));
      return startJob(platform, trialJob, { ...sealed, source: source as UrlSource });
    },
  }),
  "GET /api/topics/{topic}/marks": route({
    summary: "The results that were marked on or off topic",
    async handle({ platform, param, role }) {
      const topic = await getTopic(platform, param("topic"));
      const marks = (await listMarks(platform, topic.id)).map(({ id, title, onTopic, at }) => ({
        id,
        title,
        onTopic,
        at,
      }));
      for (const mark of hidesPaths(topic, role) ? marks : []) {
        const document = await findDocument(platform, topic.id, mark.id);
        if (document) mark.id = publicIdOf(document);
      }
      return { marks };
    },
  }),
  "POST /api/topics/{topic}/marks": route({
    summary: "Mark a page on or off topic, or lift its mark with null. The other verdicts are then revised.",
    body: z.object({ id: z.string().min(1).overwrite(withoutLogin), onTopic: z.boolean().nullable() }),
    async handle({ platform, param, body }) {
      const topic = await getTopic(platform, param("topic"));
      await markPage(platform, topic, body.id, body.onTopic);
      return body;
    },
  }),
};
