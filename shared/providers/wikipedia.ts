import * as z from "zod";
import { SECOND } from "../text/duration.ts";
import { withoutMarkup } from "./markup.ts";
import type { Provider } from "./provider.ts";

const API = "/w/api.php";
const PAGE_SIZE = 10;
const LAST_OFFSET = 10_000;
/** Errors come with HTTP 200. These ones pass. */
const BUSY = /^(ratelimited|maxlag|cirrussearch-(too-busy|backend)-error)$/;
const BUSY_WAIT_MS = 5 * SECOND;
/** Articles of every subject cite these, so a link to them says nothing of the topic. */
const CATALOGUES =
  /^https?:\/\/([^/]+\.)?(archive\.(org|today|ph|is)|doi\.org|worldcat\.org|viaf\.org|loc\.gov|bnf\.fr|d-nb\.info|semanticscholar\.org|jstor\.org|google\.com|toolforge\.org|wiki[mp]edia\.org|wikidata\.org)\//i;
const CITING_ARTICLES = 3;
const CITATIONS_PER_ARTICLE = 3;

const searchReply = z.union([
  z.object({ error: z.object({ code: z.string(), info: z.string().default("") }) }),
  z.object({
    continue: z.unknown().optional(),
    query: z.object({ search: z.array(z.object({ title: z.string(), snippet: z.string().default("") })) }),
  }),
]);

const citing = z.object({ title: z.string(), extlinks: z.array(z.object({ url: z.string() })).default([]) });
const citationsReply = z.object({ query: z.object({ pages: z.array(citing) }) });

/** Spelled as Wikipedia's own links spell it, so that a crawl does not fetch the article twice. */
const articlePath = (title: string): string =>
  encodeURIComponent(title.replaceAll(" ", "_"))
    .replace(/%(24|2C|2F|3A|3B|40)/g, decodeURIComponent)
    .replaceAll("'", "%27");

export const wikipedia: Provider = {
  label: "Wikipedia",
  defaultUrl: "https://en.wikipedia.org",
  longestQuery: { characters: 300, words: 300 },
  request(srsearch, page) {
    const sroffset = page * PAGE_SIZE;
    const parameters = { action: "query", list: "search", format: "json", srsearch, srlimit: PAGE_SIZE, sroffset };
    return sroffset < LAST_OFFSET ? { path: API, parameters } : undefined;
  },
  read(json, baseUrl) {
    const reply = searchReply.parse(json);
    if ("error" in reply) {
      const { code, info } = reply.error;
      return { reason: info || code, waitMs: BUSY.test(code) ? BUSY_WAIT_MS : undefined };
    }
    const results = reply.query.search.map(({ title, snippet }) => ({
      url: `${baseUrl}/wiki/${articlePath(title)}`,
      title,
      snippet: withoutMarkup(snippet),
    }));
    return { results, more: reply.continue !== undefined };
  },
  explain: ({ status }) =>
    status === 403 ? { reason: "HTTP 403. It wants a contact: set VORTAL_CONTACT to an email address" } : undefined,
  citations: {
    request(results) {
      const titles = results.slice(0, CITING_ARTICLES).map(({ title }) => title);
      const parameters = { action: "query", prop: "extlinks", format: "json", formatversion: 2, ellimit: 500 };
      return { path: API, parameters: { ...parameters, titles: titles.join("|") } };
    },
    read: (json) =>
      citationsReply.parse(json).query.pages.flatMap(({ title, extlinks }) =>
        extlinks
          .map(({ url }) => url.replace(/^\/\//, "https://"))
          .filter((url) => !CATALOGUES.test(url))
          .slice(0, CITATIONS_PER_ARTICLE)
          .map((url) => ({ url, title: "", snippet: `Cited by the article "${title}"` })),
      ),
  },
};
