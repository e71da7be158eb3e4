import type { BlockPage } from "../page/block-page.ts";
import type { RawPage } from "../page/document.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { type FetchOptions, fetchHop, fetchUrl } from "./client.ts";
import { type Fetched, type Hop, isHtml } from "./outcome.ts";
import type { RenderOptions } from "./render-setting.ts";

export type PageOptions = FetchOptions & RenderOptions;

/** Challenges are small, and a larger error page is not worth reading. */
const MAX_ERROR_PAGE_BYTES = 200_000;

/** Tells a challenge that comes as HTTP 503, say, from a site that is down. Nothing else parses an error's page. */
export const errorPageStep: Step<RawPage, BlockPage | undefined> = {
  name: "fetch.error-page",
  async run(page) {
    const [{ readDocument }, { blockPageOf }] = await Promise.all([
      import("../page/read.ts"),
      import("../page/block-page.ts"),
    ]);
    return blockPageOf(await readDocument(page), page);
  },
};

async function finish(platform: Platform, url: string, fetched: Fetched, options: PageOptions): Promise<Fetched> {
  if (fetched.kind === "page") {
    if (fetched.body.length === 0) return { kind: "failing", reason: "the answer was empty" };
    if (options.render !== "always" || !isHtml(fetched)) return fetched;
    return (await import("./browser/render.ts")).render(platform, url, fetched, options);
  }
  if (fetched.kind !== "blocked" && fetched.kind !== "failing") return fetched;
  const { body, headers } = fetched.response ?? {};
  const type = headers?.["content-type"] ?? "";
  if (!body?.length || body.length > MAX_ERROR_PAGE_BYTES || !/html/i.test(type)) return fetched;
  // The status has said enough if the page cannot be read.
  const block = await platform.compute(errorPageStep, { url, type, body }).catch(() => undefined);
  return block?.kind === "blocked"
    ? { ...fetched, kind: "blocked", reason: `${fetched.reason}, ${block.what}` }
    : fetched;
}

/**
 * The way from an address to its bytes, for all that reads pages. A `page` is not parsed here, so it may still be a
 * block page: the step that parses it asks `blockPageOf`.
 */
export async function fetchPage(platform: Platform, url: string, options: PageOptions = {}): Promise<Fetched> {
  if (options.steps) return (await import("./browser/sign-in.ts")).fetchBySteps(platform, url, options.steps, options);
  return finish(platform, url, await fetchUrl(platform, url, options), options);
}

/** The same with one request: a crawl checks a redirect's scope, and schedules its own retries. */
export async function fetchPageHop(platform: Platform, url: string, options: PageOptions = {}): Promise<Hop> {
  const hop = await fetchHop(platform, new URL(url), options);
  return hop.kind === "redirect" ? hop : finish(platform, url, hop, options);
}
