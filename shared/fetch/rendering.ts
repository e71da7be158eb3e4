import type { MayNeedScripts } from "../page/shell.ts";
import type { Platform } from "../ports/platform.ts";
import type { PageOptions } from "./fetch-page.ts";
import { type Fetched, type FetchedPage, isHtml } from "./outcome.ts";
import { isScripted, noteRendering } from "./scripted-hosts.ts";

export interface RenderingOptions extends PageOptions {
  /** The address that was asked for. */
  url: string;
  /** The page has been read without scripts before, so what is known of its host does not change that. */
  wasStatic?: boolean;
}

export interface Reading<Result> {
  /** The page that was read: the one given, or its rendering. */
  page: FetchedPage;
  result: Result;
  /** Why a page that needs its scripts was not rendered. `result` is then of the page as it was served. */
  failure?: Exclude<Fetched, FetchedPage>;
}

/**
 * Reads a fetched page, and is where `render: auto` is decided. `read` parses the page in a step, which also says if
 * it needs its scripts, so a static page is parsed once. If it does, or its host's pages have, it is rendered and read
 * again. A result with a `reason` is a refusal or a block page, which its host is no ground to render.
 */
export async function readRendering<Result extends object>(
  platform: Platform,
  page: FetchedPage,
  options: RenderingOptions,
  read: (page: FetchedPage) => Promise<Result>,
): Promise<Reading<Result>> {
  const served = { page, result: await read(page) };
  if (options.render !== "auto" || !isHtml(page)) return served;
  const { origin } = new URL(page.url);
  const { needsScripts = false } = served.result as MayNeedScripts;
  const mayGain = !options.wasStatic && !("reason" in served.result || "error" in served.result);
  if (!needsScripts && !(mayGain && page.body.includes("<script") && (await isScripted(platform, origin))))
    return served;
  const rendered = await (await import("./browser/render.ts")).render(platform, options.url, page, options);
  await options.cookies?.save();
  if (rendered.kind !== "page" && (needsScripts || rendered.kind === "later")) return { ...served, failure: rendered };
  const added = rendered.kind === "page" ? rendered.scriptsAdded : "none";
  await noteRendering(platform, origin, added === "much" || (needsScripts && added === "some"));
  if (rendered.kind !== "page" || (!needsScripts && added === "none")) return served;
  return { page: rendered, result: await read(rendered) };
}
