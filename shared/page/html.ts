import { markMainText } from "./main-text.ts";
import { outlineOf } from "./outline.ts";
import type { Page } from "./page.ts";
import { isDirectory, typeOf } from "./page-type.ts";
import { publishedOn } from "./published.ts";
import { resolverFor } from "./resolve.ts";

export { MAX_DEPTH } from "./elements.ts";

/** What a robots meta tag or an X-Robots-Tag header forbids. */
export function robotsDirectives(value: string): { noindex: boolean; nofollow: boolean } {
  return { noindex: /\b(noindex|none)\b/i.test(value), nofollow: /\b(nofollow|none)\b/i.test(value) };
}

/** Throws a `Refusal` for a page past the limits. */
export function parseHtml(html: string, url: string): Page {
  const outline = outlineOf(html);
  const { title, blocks, notes } = outline;
  const resolve = resolverFor(URL.parse(notes.base ?? "", url || undefined)?.href ?? url);
  const { noindex, nofollow } = robotsDirectives(notes.robots);
  const links = (nofollow ? [] : outline.links).filter((link) => {
    link.url = resolve(link.url) ?? "";
    return link.url !== "";
  });
  const type = typeOf(outline);
  markMainText(outline, type);
  return {
    title: title || (blocks.find((block) => block.heading)?.text ?? ""),
    blocks,
    links,
    type: type === "other" && isDirectory(outline) ? "resource" : type,
    published: publishedOn(outline, url),
    canonical: resolve(notes.canonical),
    refresh: resolve(notes.refresh),
    feeds: notes.feeds.flatMap((feed) => resolve(feed) ?? []),
    noindex,
  };
}
