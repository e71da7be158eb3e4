import { decodeHTMLStrict } from "entities/decode";
import { Refusal } from "../text/refusal.ts";
import { withoutTracking } from "../text/url.ts";
import type { Document } from "./document.ts";
import { type Element, isElement, rawText } from "./element.ts";
import { htmlDocument } from "./formats/html.ts";
import { textOf, tidy } from "./layout.ts";
import { markupOf } from "./markup/serialise.ts";

/** An entry of a feed or of another list. Its texts are plain. */
export interface Entry {
  id?: string;
  title: string;
  /** Absolute, and http or https. */
  url?: string;
  text: string;
  /** As it is written. */
  date?: string;
}

/** How RSS 2, Atom and RSS 1 begin, whatever type they are served as. */
const FEED_START = /^\W{0,9}?\s*(?:<[?!][^>]*>\s*)*<(?:rss|(?:\w+:)?feed|\w+:RDF)[\s>]/;

/** The usual prefix of each namespace that is read. A feed may declare another. */
const PREFIXES = new Map([
  ["http://purl.org/dc/elements/1.1/", "dc"],
  ["http://purl.org/rss/1.0/modules/content/", "content"],
  ["http://search.yahoo.com/mrss/", "media"],
  ["http://www.w3.org/2005/Atom", "atom"],
]);

export const startsAsFeed = (body: Uint8Array): boolean =>
  FEED_START.test(new TextDecoder().decode(body.subarray(0, 2048)));

export const textOfHtml = (html: string): string => textOf(htmlDocument(html).root);

const localName = ({ name }: Element): string => name.slice(name.indexOf(":") + 1);
const childrenOf = ({ children }: Element): Element[] => children.filter(isElement);

function namespaceOf(element: Element | undefined, prefix: string): string | undefined {
  return element && (element.attribute(`xmlns:${prefix}`) ?? namespaceOf(element.parent, prefix));
}

/** With no prefix if it has that of its item, and else with its namespace's usual one. */
function fieldNameOf(field: Element, item: Element): string {
  const [prefix, itemPrefix] = [field, item].map(({ name }) => name.slice(0, Math.max(0, name.indexOf(":"))));
  if (prefix === itemPrefix) return localName(field);
  return `${PREFIXES.get(namespaceOf(field, prefix!)!) ?? prefix}:${localName(field)}`;
}

function baseOf(element: Element | undefined, url: string): string {
  if (!element) return url;
  const [own, outer] = [element.attribute("xml:base"), baseOf(element.parent, url)];
  return (own && URL.parse(own, outer)?.href) || outer;
}

/** Markup may be escaped, in CDATA or written as elements. Atom says which; RSS leaves it to be HTML. */
function contentOf(element: Element | undefined, usualType: "text" | "html"): string {
  if (!element) return "";
  if (element.children.some(isElement)) return textOfHtml(element.children.map((it) => markupOf(it)).join(""));
  const text = rawText(element);
  return (element.attribute("type") ?? usualType).includes("html") ? textOfHtml(text) : text.trim();
}

/** RSS's titles are plain, but many have their entities escaped twice, and some have words marked up. */
const rssTitleOf = (written: string): string =>
  /<\/(a|b|i|em|strong|span|code|su[bp])>/i.test(written) ? textOfHtml(written) : decodeHTMLStrict(written);

function entryOf(item: Element, url: string, omit?: ReadonlySet<Element>): Entry {
  const isAtom = localName(item) === "entry";
  const fields = childrenOf(item)
    .flatMap((field) => (fieldNameOf(field, item) === "media:group" ? childrenOf(field) : field))
    .filter((field) => !omit?.has(field));
  const fieldNames = fields.map((field) => fieldNameOf(field, item));
  const named = (...names: string[]): Element[] =>
    names.flatMap((name) => fields.filter((_, at) => fieldNames[at] === name));
  const written = (...names: string[]): string | undefined =>
    named(...names)
      .map((field) => rawText(field).trim())
      .find(Boolean);
  const link = named("link", "atom:link").find((it) => (it.attribute("rel") ?? "alternate") === "alternate");
  const permalink = named("guid", "id").find(
    (it) => it.attribute("isPermaLink") !== "false" && /^\s*https?:/.test(rawText(it)),
  );
  const reference =
    link?.attribute("href") ??
    (written("link") || (permalink && rawText(permalink)) || named("enclosure")[0]?.attribute("url"));
  const texts = named("content:encoded", "content", "description", "summary", "media:description");
  const body = texts.find((it) => rawText(it).trim());
  const title = isAtom ? contentOf(named("title")[0], "text") : rssTitleOf(written("title", "dc:title") ?? "");
  return {
    id: written("guid", "id") ?? item.attribute("rdf:about"),
    title: tidy(title),
    url: reference ? withoutTracking(reference, baseOf(link ?? item, url)) : undefined,
    text: contentOf(body, isAtom ? "text" : "html"),
    date: written("pubDate", "published", "dc:date", "updated"),
  };
}

/** The entries of RSS or Atom, or undefined for another document. Throws a `Refusal` for a feed that is cut off. */
export function feedEntriesOf(
  { format, root, source, url }: Document,
  omit?: ReadonlySet<Element>,
): Entry[] | undefined {
  const feed = format === "xml" ? childrenOf(root).find((it) => /^(rss|feed|RDF)$/.test(localName(it))) : undefined;
  if (!feed) return undefined;
  const channels = childrenOf(feed).filter((it) => localName(it) === "channel");
  const items = [feed, ...channels].flatMap(childrenOf).filter((it) => /^(item|entry)$/.test(localName(it)));
  // Other XML has such a name too, and as a feed with no items it would never change.
  const isAtom = feed.attributes.some((text) => /\/atom/i.test(text));
  if (items.length === 0 && channels.length === 0 && !isAtom) return undefined;
  if (feed.children.length > 0 && !source.includes(`</${feed.name}`)) throw new Refusal("the feed is cut off");
  return items.filter((it) => !omit?.has(it)).map((item) => entryOf(item, url, omit));
}

/** The entries of a JSON Feed, or undefined for other JSON. */
export function jsonFeedEntriesOf(json: unknown, url: string): Entry[] | undefined {
  const { version, items } = Object(json);
  if (!/jsonfeed\.org/.test(String(version))) return undefined;
  return (Array.isArray(items) ? items.map(Object) : []).map((item) => {
    const written = (...names: string[]): string | undefined =>
      names.map((name) => (typeof item[name] === "object" ? "" : String(item[name] ?? "").trim())).find(Boolean);
    const [link, html] = [written("url", "external_url"), written("content_html")];
    return {
      id: written("id"),
      title: tidy(written("title") ?? ""),
      url: link && withoutTracking(link, url),
      text: html ? textOfHtml(html) : (written("content_text", "summary") ?? "").replace(/\s*\n\s*/g, "\n"),
      date: written("date_published", "date_modified"),
    };
  });
}
