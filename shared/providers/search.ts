import { fetchUrl } from "../fetch/client.ts";
import type { Fetched } from "../fetch/outcome.ts";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { normaliseUrl } from "../text/url.ts";
import { fits, type ProviderRequest, type Searched, type Trouble, type WebResult } from "./provider.ts";
import { type Chosen, chosenProvider, missingSetting } from "./settings.ts";

export type { Searched, WebResult };

/** A longer wait for the provider's host is the caller's to schedule. */
const PATIENCE_MS = 3 * SECOND;
const NO_WEB_PROVIDER =
  "Wikipedia cannot search the web. Choose SearXNG or Brave with: vortal provider set searxng --url URL";

function ask(
  platform: Platform,
  { url, logins }: Chosen,
  { path, parameters, headers }: ProviderRequest,
): Promise<Fetched> {
  const query = new URLSearchParams(parameters as Record<string, string>);
  const options = {
    headers,
    logins,
    ignoreRobots: true,
    retries: 0,
    patienceMs: PATIENCE_MS + platform.config.delayMs,
  };
  return fetchUrl(platform, `${url}${path}?${query}`, options);
}

function tidied(results: WebResult[]): WebResult[] {
  return results.flatMap(({ url, title, snippet }) => {
    const normal = normaliseUrl(url);
    return normal ? [{ url: normal, title: title.slice(0, 300), snippet: snippet.slice(0, 500) }] : [];
  });
}

function outcomeOf(fetched: Fetched, { provider, url }: Chosen, now: number): Searched {
  const troubled = ({ reason, waitMs }: Trouble, cause?: "unasked" | "limited"): Searched =>
    waitMs === undefined
      ? { kind: "failed", reason: `${provider.label} at ${url}: ${reason}` }
      : { kind: "retry", after: now + waitMs, reason: `${provider.label} at ${url}: ${reason}`, cause };
  if (fetched.kind === "unchanged") return troubled({ reason: "HTTP 304" });
  if (fetched.kind === "refused") return troubled(fetched);
  if (fetched.kind === "later") return troubled({ ...fetched, waitMs: fetched.after - now }, "unasked");
  if (fetched.kind !== "page") {
    const waitMs = fetched.retryAt === undefined ? undefined : fetched.retryAt - now;
    const cause = fetched.response?.status === 429 ? "limited" : undefined;
    return troubled((fetched.response && provider.explain?.(fetched.response)) ?? { ...fetched, waitMs }, cause);
  }
  try {
    const reply = provider.read(JSON.parse(fetched.body.toString()), url!);
    return "reason" in reply ? troubled(reply) : { kind: "results", results: tidied(reply.results), more: reply.more };
  } catch {
    return troubled({ reason: "the reply is not a list of search results. Check the address" });
  }
}

export async function searchWith(platform: Platform, chosen: Chosen, query: string, page: number): Promise<Searched> {
  const { provider, key = "" } = chosen;
  const missing = missingSetting(chosen);
  if (missing) return { kind: "failed", reason: missing };
  if (!fits(provider, query)) {
    const { characters, words } = provider.longestQuery;
    return { kind: "failed", reason: `${provider.label} takes up to ${characters} characters and ${words} words` };
  }
  const request = provider.request(query, page, key);
  if (!request) return { kind: "results", results: [], more: false };
  return outcomeOf(await ask(platform, chosen, request), chosen, platform.now());
}

/** The pages that the first of `results` cite. They are a bonus, so a failure gives none. */
export async function citedBy(platform: Platform, chosen: Chosen, results: WebResult[]): Promise<WebResult[]> {
  const citations = chosen.provider.citations!;
  const fetched = await ask(platform, chosen, citations.request(results));
  try {
    return fetched.kind === "page" ? tidied(citations.read(JSON.parse(fetched.body.toString()))) : [];
  } catch {
    return [];
  }
}

/** One page of the provider's results; pages count from 0. `webOnly` fails rather than ask an encyclopedia. */
export async function searchWeb(
  platform: Platform,
  query: string,
  { page = 0, webOnly = false }: { page?: number; webOnly?: boolean } = {},
): Promise<Searched> {
  const chosen = await chosenProvider(platform);
  if (webOnly && chosen.name === "wikipedia") return { kind: "failed", reason: NO_WEB_PROVIDER };
  return searchWith(platform, chosen, query, page);
}

export async function hasWebProvider(platform: Platform): Promise<boolean> {
  const chosen = await chosenProvider(platform);
  return chosen.name !== "wikipedia" && !missingSetting(chosen);
}
