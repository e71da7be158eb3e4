import { z } from "zod";
import { crawlStatus, haltCrawl, startCrawl } from "../crawl/run.ts";
import { getTopic } from "../topic/store.ts";
import { route } from "./route.ts";

export const crawlRoutes = {
  "GET /api/topics/{topic}/crawl": route({
    summary: "The progress of a topic's crawl",
    handle: async ({ platform, param }) => crawlStatus(platform, await getTopic(platform, param("topic"))),
  }),
  "POST /api/topics/{topic}/crawl": route({
    summary: "Start or resume, pause or stop a topic's crawl",
    body: z.object({
      action: z.enum(["start", "pause", "stop"]).default("start"),
      maxPages: z.number().int().min(1).optional(),
    }),
    async handle({ platform, param, body: { action, maxPages } }) {
      const topic = await getTopic(platform, param("topic"));
      if (action === "start") await startCrawl(platform, topic, maxPages);
      else await haltCrawl(platform, topic, action === "pause" ? "paused" : "stopped");
      return crawlStatus(platform, topic);
    },
  }),
};
