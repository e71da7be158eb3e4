import { dateOf } from "./date.ts";
import type { Document } from "./document.ts";
import { type Element, rawText } from "./element.ts";
import { tidy } from "./layout.ts";
import { ROBOT_NAME } from "./robots.ts";

/** What a page says about itself. Addresses are as written. */
export interface Metadata {
  title: string;
  language?: string;
  /** The first content of each meta element, by its name or property in lower case. */
  meta: Map<string, string>;
  /** In lower case: its types of schema.org, "og:" and its Open Graph type, and "price" if microdata gives one. */
  types: Set<string>;
  /** As YYYY-MM-DD. */
  published?: string;
  base?: string;
  canonical?: string;
  /** Where a prompt meta refresh leads. */
  refresh?: string;
  feeds: string[];
  /** The content of each robots meta element that speaks to Vortal. */
  robots: string[];
  jsonLd: string[];
  /** The code or data of the other scripts. */
  scripts: string[];
}

const FEED_TYPES = /^application\/(rss\+xml|atom\+xml|feed\+json)/i;
const PUBLICATION_NAMES =
  /^(\w+[:.])*(date_?published|published(_time|_date|_at)?|pub(lish|lication)?[-_]?date|issued|created|date|citation_(publication_)?date|parsely-pub-date)$/;
const LONGEST = { content: 2200, name: 60, date: 60 };
/** "This page has moved" waits up to about this long. A page that waits longer is there to be read. */
const LONGEST_REDIRECT_SECONDS = 10;

const typeName = (url: string): string => url.slice(url.lastIndexOf("/") + 1).toLowerCase();

function readMeta(metadata: Metadata, element: Element, isSeen: boolean): void {
  const content = element.attribute("content")?.slice(0, LONGEST.content) ?? "";
  const name = (element.attribute("property") ?? element.attribute("name"))?.slice(0, LONGEST.name).toLowerCase();
  const header = isSeen && element.attribute("http-equiv")?.toLowerCase();
  if (name && !metadata.meta.get(name)) metadata.meta.set(name, content);
  if (name === "og:type") metadata.types.add(`og:${content.toLowerCase().replace(/^og:/, "")}`);
  else if (name === "robots" || name === ROBOT_NAME) metadata.robots.push(content);
  else if (name && PUBLICATION_NAMES.test(name)) metadata.published ??= dateOf(content.slice(0, LONGEST.date));
  else if (header === "content-language") metadata.language ||= content;
  else if (header === "refresh" && (Number.parseFloat(content) || 0) <= LONGEST_REDIRECT_SECONDS) {
    metadata.refresh ??= /^[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content)?.[1];
  }
}

function readLink(metadata: Metadata, element: Element): void {
  const [rel = "", href] = [element.attribute("rel"), element.attribute("href")];
  if (/\bcanonical\b/i.test(rel)) metadata.canonical ??= href;
  else if (href && /\balternate\b/i.test(rel) && FEED_TYPES.test(element.attribute("type") ?? ""))
    metadata.feeds.push(href);
}

function readMicrodata(metadata: Metadata, element: Element): void {
  const type = element.attribute("itemtype");
  if (type) metadata.types.add(typeName(type));
  const property = element.attribute("itemprop");
  if (property === "price") metadata.types.add(property);
  else if (property?.includes("datePublished")) {
    const date = element.attribute("content") ?? element.attribute("datetime") ?? "";
    metadata.published ??= dateOf(date.slice(0, LONGEST.date));
  }
}

function readScript(metadata: Metadata, element: Element): void {
  const text = rawText(element);
  const isJsonLd = /ld\+json/i.test(element.attribute("type") ?? "");
  if (text) (isJsonLd ? metadata.jsonLd : metadata.scripts).push(text);
  if (!isJsonLd) return;
  // Scanned rather than parsed: much of it is not valid JSON.
  for (const [, name, value] of text.matchAll(/"(@type|datePublished)"\s*:[\s[]*"([^"]{1,60})"/g)) {
    if (name === "@type") metadata.types.add(typeName(value!));
    else metadata.published ??= dateOf(value!);
  }
}

export function metadataOf({ elements }: Document): Metadata {
  const metadata: Metadata = {
    title: "",
    meta: new Map(),
    types: new Set(),
    feeds: [],
    robots: [],
    jsonLd: [],
    scripts: [],
  };
  let unseenEnd = 0;
  for (const element of elements) {
    const { name, kind } = element.tag;
    const isSeen = element.index >= unseenEnd;
    if (isSeen && kind === "unseen") unseenEnd = element.endIndex;
    if (name === "meta") readMeta(metadata, element, isSeen);
    else if (name === "link") readLink(metadata, element);
    else if (name === "script") readScript(metadata, element);
    else if (name === "base") metadata.base ??= element.attribute("href");
    else if (name === "title" && isSeen) metadata.title ||= tidy(rawText(element));
    else if (name === "html") metadata.language ||= element.attribute("lang") || element.attribute("xml:lang");
    if (isSeen) readMicrodata(metadata, element);
  }
  return metadata;
}
