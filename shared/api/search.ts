import * as z from "zod";
import { withoutLogin } from "../fetch/login.ts";
import { liveDocuments } from "../index/manifest.ts";
import { readManifest } from "../index/reader.ts";
import { readCopy } from "../page/copy.ts";
import { searchAll } from "../search/all-topics.ts";
import { hidesPaths, publicIdOf } from "../search/file-names.ts";
import { atomOf, rowsOf } from "../search/formats.ts";
import { openAllTopics, openTopic, orCurrent, recallTopics } from "../search/open.ts";
import { openSearchOf } from "../search/open-search.ts";
import { findAddress, readText } from "../search/page-text.ts";
import { type CommonRequest, commonSchema, MAX_QUERY_LENGTH, requestSchema } from "../search/request.ts";
import type { Hit } from "../search/results.ts";
import { search } from "../search/search.ts";
import { findPage } from "../search/similar.ts";
import { completionsOf } from "../search/spelling/complete.ts";
import { ATOM_TYPE } from "../text/atom.ts";
import { csvResponse } from "../text/csv.ts";
import { Refusal } from "../text/refusal.ts";
import { choiceSchema } from "../text/schema.ts";
import type { Topic } from "../topic/definition.ts";
import { type Route, type RouteRequest, route } from "./route.ts";

const OPEN_SEARCH = "application/opensearchdescription+xml";

const formatSchema = choiceSchema("json", "csv", "atom").default("json");
const completionsQuery = z.object({ q: z.string().max(MAX_QUERY_LENGTH).default("") });

const pageId = z.string("is required").overwrite(withoutLogin);

interface About {
  name: string;
  title: string;
  description: string;
  pages: number;
}

const aboutOf = ({ name, title = name, description = "" }: Topic, pages: number): About => ({
  name,
  title,
  description,
  pages,
});

type Asking<Query> = RouteRequest<Query & { format: z.output<typeof formatSchema> }, unknown>;

/** A file cannot say that its query was corrected, and a feed must stay about the words that it was made for. */
const askedIn = <Query extends CommonRequest>({ query, header }: Asking<Query>): Query => ({
  ...query,
  language: query.language ?? header("accept-language"),
  exact: query.exact || query.format !== "json",
});

/** Hits as a spreadsheet or a feed. `path` is the route's, and `name` and `title` say what was searched. */
function fileOf(
  { query, baseUrl }: Asking<CommonRequest>,
  hits: Hit[],
  { path, name, title = name }: { path: string; name: string; title?: string },
): Response {
  if (query.format === "csv") return csvResponse(rowsOf(hits), name);
  const given = Object.entries(query).flatMap(([key, value]) => (String(value ?? "") ? [[key, String(value)]] : []));
  const url = `${baseUrl}${path}?${new URLSearchParams(Object.fromEntries(given))}`;
  return new Response(atomOf({ title: [title, query.q].filter(Boolean).join(": "), url, hits }), {
    headers: { "content-type": ATOM_TYPE },
  });
}

export const searchRoutes = {
  "GET /api/topics/{topic}/search": route({
    summary: "Search a topic's pages",
    access: "public-topic",
    query: requestSchema.extend({ format: formatSchema }),
    mediaTypes: ["text/csv", "application/atom+xml"],
    async handle(request) {
      const { topic, index } = await openTopic(request.platform, request.param("topic"));
      const results = await search(index, askedIn(request), hidesPaths(topic, request.role));
      if (request.query.format === "json") return results;
      const { name, title } = topic;
      return fileOf(request, results.hits, { path: `api/topics/${encodeURIComponent(name)}/search`, name, title });
    },
  }),
  "GET /api/search": route({
    summary: "Search all topics at once, or without a token the public ones",
    access: "public-topics",
    query: commonSchema.extend({ format: formatSchema }),
    mediaTypes: ["text/csv", "application/atom+xml"],
    async handle(request) {
      const results = await searchAll(await openAllTopics(request.platform, request.role), askedIn(request));
      if (request.query.format === "json") return results;
      return fileOf(request, results.hits, { path: "api/search", name: "all-topics", title: "All topics" });
    },
  }),
  "GET /api/topics/{topic}/completions": route({
    summary: "Finish a query as a word, a name or a phrase that the topic's pages have",
    access: "public-topic",
    query: completionsQuery,
    async handle({ platform, param, query }) {
      const { index } = await openTopic(platform, param("topic"));
      return { completions: await completionsOf([index], query.q) };
    },
  }),
  "GET /api/completions": route({
    summary: "Finish a query from all topics, or without a token from the public ones",
    access: "public-topics",
    query: completionsQuery,
    async handle({ platform, role, query }) {
      const indexes = (await openAllTopics(platform, role)).map(({ index }) => index);
      return { completions: await completionsOf(indexes, query.q) };
    },
  }),
  "GET /api/topics/{topic}/copy": route({
    summary: "The stored copy of a page, as HTML that runs nothing and requests nothing",
    query: z.object({ id: pageId }),
    mediaTypes: ["text/html"],
    async handle({ platform, param, query }) {
      const { index } = await openTopic(platform, param("topic"));
      const { url = "", copy } = await index.stored(findPage(index, query.id));
      if (!copy) throw new Refusal(`"${query.id}" was added as text, so there is no copy of it.`, "not-found");
      const body = await readCopy(platform.blobs, copy);
      // It brings the HTML parser, which a cold search should not wait for.
      const { SAFE_COPY_HEADERS, safeCopy } = await import("../page/safe-copy.ts");
      return new Response(await safeCopy({ url, type: copy.type, body }), { headers: SAFE_COPY_HEADERS });
    },
  }),
  "GET /api/topics/{topic}/page": route({
    summary: "The main text of a stored page or of one section, a part at a time",
    query: z.object({
      id: pageId.describe("The page's id, or the address of a section"),
      offset: z.coerce.number().int().min(0).optional().describe("Where to start in the page's main text"),
      limit: z.coerce.number().int().min(100).max(500_000).default(8000).describe("In characters"),
    }),
    async handle({ platform, param, role, query }) {
      const { topic, index } = await openTopic(platform, param("topic"));
      const { document, anchor } = findAddress(index, query.id);
      const stored = await index.stored(document);
      const { url = null, title, published = null } = stored;
      const id = hidesPaths(topic, role) ? publicIdOf(stored) : stored.id;
      return { id, url, title, published, ...readText(stored, { ...query, anchor }) };
    },
  }),
  "GET /api/topics/{topic}/about": route({
    summary: "What a search page says of its topic",
    access: "public-topic",
    async handle({ platform, param }) {
      const { topic, index } = await openTopic(platform, param("topic"));
      return aboutOf(topic, index.size);
    },
  }),
  "GET /api/topics/{topic}/opensearch.xml": route({
    summary: "The OpenSearch description of a topic's portal",
    access: "public-topic",
    mediaTypes: [OPEN_SEARCH],
    async handle({ platform, param, baseUrl }) {
      const { topic, index } = await openTopic(platform, param("topic"));
      const headers = { "content-type": `${OPEN_SEARCH}; charset=utf-8`, "cache-control": "no-store" };
      return new Response(openSearchOf(aboutOf(topic, index.size), baseUrl), { headers });
    },
  }),
  "GET /api/about": route({
    summary: "What a search page says of every topic, or without a token of the public ones",
    access: "public-topics",
    async handle({ platform, role }) {
      const topics = (await recallTopics(platform)).filter((topic) => role || topic.public);
      const described = topics.map(async (topic) =>
        aboutOf(topic, liveDocuments(await readManifest(platform, topic.id))),
      );
      return { topics: await Promise.all(described) };
    },
  }),
};

for (const searchRoute of Object.values<Route>(searchRoutes)) {
  const { handle } = searchRoute;
  searchRoute.handle = (request) => orCurrent(request.platform, async () => handle(request));
}
