import { siteOf } from "../text/url.ts";
import type { Document } from "./document.ts";
import type { Element } from "./element.ts";
import type { ElementLink } from "./links.ts";
import { markMainText } from "./main-text/main-text.ts";
import { Measures } from "./main-text/measures.ts";
import { withPreloaded } from "./main-text/preloaded.ts";
import { type Segments, segment } from "./main-text/segments.ts";
import { type Metadata, metadataOf } from "./metadata.ts";
import type { Link, Page } from "./page.ts";
import { publishedOn } from "./published.ts";
import { resolverFor } from "./resolve.ts";
import { robotsDirectives } from "./robots.ts";
import { sectionsOf } from "./sections.ts";
import { RENDERED } from "./shell.ts";
import { isDirectory, typeOf, typeOfText } from "./type/page-type.ts";
import { isCluttered, signsOf } from "./type/signs.ts";

const MAX_LINKS = 20_000;

/** A frame from another site is an advert or a player, and no part of the page. */
function linksToFollow(links: ElementLink[], pageUrl: string, resolve: (href: string) => string | undefined): Link[] {
  const followed: Link[] = [];
  for (const { href, text, block, element } of links) {
    const url = resolve(href);
    const rel = element.attribute("rel");
    if (!url || (rel && /\bnofollow\b/i.test(rel))) continue;
    if (element.name === "iframe" && (!pageUrl || siteOf(url) !== siteOf(pageUrl))) continue;
    if (followed.push({ url, text, block, withLogin: href.includes("@") ? href : undefined }) === MAX_LINKS) break;
  }
  return followed;
}

/** Marks the main text too, which depends on the type, as the date depends on it. */
function classify(segments: Segments, metadata: Metadata, url: string): Pick<Page, "type" | "published"> {
  const page = new Measures(segments);
  const signs = signsOf(page, metadata, url);
  const type = typeOf(signs, segments.blocks);
  markMainText(page, { type, title: metadata.meta.get("og:title") || metadata.title, isCluttered: isCluttered(signs) });
  return {
    type: type === "other" && isDirectory(segments) ? "resource" : type,
    published: metadata.published ?? publishedOn(segments, url),
  };
}

/** The elements that hold text, and none of it main text: a page's menus, banners and footers. */
export function surroundingsOf(document: Document): Element[] {
  if (document.format !== "html") return [];
  const segments = segment(document);
  classify(segments, metadataOf(document), document.url);
  const { layout, blocks } = segments;
  const mainBefore = [0];
  for (const { main } of blocks) mainBefore.push(mainBefore.at(-1)! + Number(main));
  return document.elements.filter((element) => {
    const [start, end] = [layout.startOf(element), layout.endOf(element)];
    return start < end && mainBefore[layout.blockAt(start)] === mainBefore[layout.blockAt(end - 1) + 1];
  });
}

/** A document as a crawl and an index see it. */
export function pageOf(served: Document): Page {
  const own = segment(served);
  const document = withPreloaded(served, own);
  const { url, format } = document;
  const metadata = metadataOf(document);
  const segments = document === served ? own : segment(document);
  const { blocks } = segments;
  const resolve = resolverFor(
    URL.parse(metadata.base ?? "", url || undefined)?.href ?? url,
    metadata.meta.has(RENDERED),
  );
  const { noindex, nofollow } = robotsDirectives(metadata.robots);
  const { type, published } =
    format === "html" ? classify(segments, metadata, url) : { type: typeOfText(blocks), published: metadata.published };
  return {
    title: metadata.title || (blocks.find((block) => block.heading)?.text ?? ""),
    blocks,
    sections: sectionsOf(document, segments.layout),
    links: nofollow ? [] : linksToFollow(segments.links, url, resolve),
    type,
    language: metadata.language || undefined,
    published,
    canonical: resolve(metadata.canonical),
    refresh: resolve(metadata.refresh),
    feeds: metadata.feeds.flatMap((feed) => resolve(feed) ?? []),
    noindex,
  };
}
