import * as z from "zod";
import { tool } from "./tool.ts";

/** Saves only under a free name, so that an assistant can overwrite nothing. */
const IF_NEW = { revision: "new" };

const name = z.string().describe("A short name that is not in use, such as rust-async");
const terms = (description: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(description);

export const makingTools = {
  make_topic: tool({
    title: "Make a topic",
    description:
      "Make a private topic and start its crawl, when the user asks for one. With seeds alone it keeps every page of " +
      "their sites. With a description or terms it keeps only pages on that subject. list_topics shows it grow.",
    needs: "admin",
    input: {
      name,
      description: z.string().optional().describe("What the pages are about, in a sentence"),
      seeds: terms("Addresses to start from. Without any, the deployment's search provider finds some."),
      defining: terms("Terms that alone show a page to be on the subject"),
      positive: terms("Terms that suggest it"),
      negative: terms("Terms that speak against it"),
      scope: z.enum(["web", "seed-hosts"]).optional().describe("Whether links to other sites are followed"),
      maxPages: z.number().int().min(1).default(500),
    },
    async run(api, { scope, maxPages, ...definition }) {
      const body = { ...definition, crawl: { scope, maxPages } };
      const params = { topic: (await api.call("POST /api/topics", { body, query: IF_NEW })).name };
      // A topic that cannot be crawled would only hold its name against a second try.
      const { status } = await api.call("POST /api/topics/{topic}/crawl", { params }).catch(async (error: unknown) => {
        await api.call("DELETE /api/topics/{topic}", { params });
        throw error;
      });
      return { ...params, crawl: status };
    },
  }),
  make_watch: tool({
    title: "Watch a page",
    description:
      "Watch a page for changes, when the user asks for that. Its changes are kept, and whats_new lists them.",
    needs: "admin",
    input: {
      name,
      url: z.string(),
      every: z.string().optional().describe("How often to check, such as 15m, 6h or 1d. By default 1h."),
      css: z.string().optional().describe("A selector for the part of the page that matters"),
      rules: terms('When to alert, such as: if (contains(added(), "tickets")) notify(). By default on any change.'),
      notify: terms("Mail addresses or names of webhooks that the user gave"),
    },
    async run(api, body) {
      const saved = await api.call("POST /api/watches", { body, query: IF_NEW });
      const warnings: unknown[] = saved.scheduleKept ? [] : ["It is checked only while vortal serve is running."];
      for await (const warning of api.results(saved)) warnings.push(warning);
      return { watch: saved.watches[0]!.name, warnings };
    },
  }),
};
