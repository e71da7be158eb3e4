import { onTestFinished, vi } from "vitest";
import { type Handler, reply, serveSite } from "./site.ts";

export interface Found {
  url: string;
  title?: string;
  snippet?: string;
  /** For Wikipedia: the article's external links. */
  cites?: string[];
}

export const BRAVE_KEY = "stand-in-key";

export const json = (value: unknown, status = 200, headers = {}) =>
  reply(status, { "content-type": "application/json", ...headers }, JSON.stringify(value));

const titleOf = ({ url, title }: Found) => title ?? url.split("/").at(-1)!;

const dialects = {
  wikipedia(parameters: URLSearchParams, found: Found[]) {
    const [start, size] = [Number(parameters.get("sroffset")), Number(parameters.get("srlimit") ?? 10)];
    const search = found.slice(start, start + size).map((each) => ({ title: titleOf(each), snippet: each.snippet }));
    return json({ query: { search }, continue: start + size < found.length ? { sroffset: start + size } : undefined });
  },
  searxng(parameters: URLSearchParams, found: Found[]) {
    const start = (Number(parameters.get("pageno") ?? 1) - 1) * 10;
    const results = found
      .slice(start, start + 10)
      .map((each) => ({ ...each, title: titleOf(each), content: each.snippet }));
    return parameters.get("format") === "json" ? json({ results, unresponsive_engines: [] }) : reply(403);
  },
  brave(parameters: URLSearchParams, found: Found[]) {
    const [page, size, q] = [Number(parameters.get("offset")), Number(parameters.get("count")), parameters.get("q")!];
    if (page > 9 || size > 20 || q.length > 400 || q.split(" ").length > 50) return json({ error: {} }, 422);
    const results = found
      .slice(page * size, (page + 1) * size)
      .map((each) => ({ url: each.url, title: titleOf(each), description: each.snippet }));
    const query = { more_results_available: (page + 1) * size < found.length };
    return json({ type: "search", query, web: results.length > 0 ? { results } : undefined });
  },
};

const PATHS = { wikipedia: "/w/api.php", searxng: "/search", brave: "/res/v1/web/search" };

/**
 * A search provider on loopback, until the test ends. `find` gives all of a query's results, or a handler that
 * answers in its place. This process uses it at once; give `env` to a command. Wikipedia's results are its own
 * `/wiki/TITLE` pages, which `pages` can hold.
 */
export async function serveProvider(name: keyof typeof dialects, find: (query: string) => Found[] | Handler) {
  const queries: string[] = [];
  const cited = new Map<string, string[]>();
  const answer = (address: URL, key: unknown): Handler => {
    const parameters = address.searchParams;
    if (address.pathname !== PATHS[name]) return reply(404);
    if (name === "brave" && key !== BRAVE_KEY) return json({ error: { code: "SUBSCRIPTION_TOKEN_INVALID" } }, 422);
    if (parameters.get("prop") === "extlinks") {
      const titles = parameters.get("titles")!.split("|");
      const pages = titles.map((title) => ({ title, extlinks: cited.get(title)?.map((url) => ({ url })) }));
      return json({ query: { pages } });
    }
    queries.push(parameters.get("srsearch") ?? parameters.get("q")!);
    const found = find(queries.at(-1)!);
    if (!Array.isArray(found)) return found;
    for (const each of found) if (each.cites) cited.set(titleOf(each), each.cites);
    return dialects[name](parameters, found);
  };
  const site = await serveSite({
    "*": (request, response) =>
      answer(new URL(request.url!, site.url), request.headers["x-subscription-token"])(request, response),
  });
  const env: Record<string, string> = {
    VORTAL_SEARCH_PROVIDER: name,
    [`VORTAL_${name.toUpperCase()}_URL`]: site.url,
    ...(name === "brave" && { VORTAL_BRAVE_KEY: BRAVE_KEY }),
  };
  for (const [variable, value] of Object.entries(env)) vi.stubEnv(variable, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { ...site, queries, env };
}
