import * as z from "zod";
import type { AllResults, Results } from "../../search/results.ts";
import { tool } from "./tool.ts";

/** Some pages put a whole paragraph in their title. */
const LONGEST_TITLE = 300;

const topicName = z.string().trim().describe("A topic's name, as list_topics gives it");

export const readingTools = {
  search: tool({
    title: "Search",
    description:
      "Search the pages that the user has collected, by words and by meaning. Gives each page's best passage, with " +
      "the address of its section to cite. A passage with `more` is part of a longer section.",
    input: {
      topic: topicName.optional().describe("A topic's name, as list_topics gives it. Leave it out to search them all."),
      query: z
        .string()
        .describe(
          'A question or keywords. Also "a phrase", -word, prefix*, site:example.org, lang:de, after:2024-03-01',
        ),
      limit: z.number().int().min(1).max(20).default(5),
      offset: z.number().int().min(0).default(0).describe("How many results to skip"),
      sort: z.enum(["best", "newest"]).default("best"),
    },
    async run(api, { topic, query: q, ...paging }) {
      const query = { q, ...paging, with: "passages" };
      const { total, corrected, didYouMean, hits }: Results | AllResults = topic
        ? await api.call("GET /api/topics/{topic}/search", { params: { topic }, query })
        : await api.call("GET /api/search", { query });
      const results = hits.map(({ id, url, title, section, published, gone, passage, ...hit }) => ({
        topic: "topic" in hit ? hit.topic : topic,
        title: title.slice(0, LONGEST_TITLE),
        section: section?.title || undefined,
        url: section?.url ?? url,
        id: id === url ? undefined : id,
        published,
        noLongerOnline: gone || undefined,
        text: passage!.text || hit.snippet,
        more: passage!.whole ? undefined : { offset: passage!.offset },
      }));
      return { total, corrected, didYouMean: corrected ? undefined : didYouMean, results };
    },
  }),
  list_topics: tool({
    title: "List topics",
    description: "List the topics that can be searched, each with its description and number of pages.",
    input: {},
    run: (api) => api.call("GET /api/about"),
  }),
  read_page: tool({
    title: "Read a stored page",
    description:
      "Read the stored main text of a page that search found, or of one section if its address ends in #anchor. " +
      "Nothing is fetched. A long text comes in parts: call again with `next` as `offset`, or pick one of `sections`.",
    needs: "read",
    input: {
      topic: topicName,
      page: z.string().trim().describe("A result's `id` if it has one, or else its `url`"),
      offset: z.number().int().min(0).optional().describe("Where to start in the page's text"),
    },
    async run(api, { topic, page: id, offset }) {
      const page = await api.call("GET /api/topics/{topic}/page", { params: { topic }, query: { id, offset } });
      return { ...page, title: page.title.slice(0, LONGEST_TITLE) };
    },
  }),
};
