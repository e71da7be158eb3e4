import { Parser } from "htmlparser2";
import { decompress } from "../../fetch/decompress.ts";
import { dateOf } from "../../page/date.ts";
import { feedEntriesOf, jsonFeedEntriesOf } from "../../page/feed.ts";
import { parseMarkup } from "../../page/markup/parse.ts";
import type { Step } from "../../ports/platform.ts";
import { decodeText } from "../../text/decode.ts";
import { reasonOf } from "../../text/refusal.ts";
import { normaliseUrl } from "../../text/url.ts";
import type { Unreadable } from "./unreadable.ts";

/** The sitemap protocol's own limits. */
export const MAX_LISTING_BYTES = 50 * 1024 * 1024;
const MAX_LISTED = 50_000;

const NOT_A_LISTING = "not a sitemap or a feed";

export interface Listed {
  kind: "listing";
  pages: string[];
  listings: string[];
  /** By page: the day that a feed gives it, as YYYY-MM-DD. */
  dates: Record<string, string>;
}

interface Entry {
  url?: string;
  date?: string;
  isListing?: boolean;
}

/** For a seed, which is a page unless its type says otherwise. */
export const isListingType = (type: string): boolean => /(?<!xhtml\+|svg\+)\bxml\b|gzip|feed\+json/i.test(type);

/** Neither parser reads the entities that a document declares. One that refers to another is left, as it could be huge. */
function withOwnEntities(xml: string): string {
  const declared = [...xml.matchAll(/<!ENTITY\s+([\w.-]+)\s+(["'])((?:[^<&"']|&#x?\w+;|&amp;){0,200})\2\s*>/g)];
  if (declared.length === 0) return xml;
  const values = new Map(declared.map(([, name, , value]) => [name, value]));
  return xml.replace(/&([\w.-]+);/g, (reference, name) => values.get(name) ?? reference);
}

/** Undefined if it is not one. Elements count by their place and local name, so a picture's `loc` is no page's. */
function readSitemap(xml: string): Entry[] | undefined {
  let entries: Entry[] | undefined;
  const open: string[] = [];
  let content = "";
  const parser = new Parser(
    {
      onopentagname(name) {
        open.push(name.slice(name.indexOf(":") + 1));
        content = "";
        if (open.length > 1) return;
        if (open[0] === "urlset" || open[0] === "sitemapindex") entries ??= [];
        else if (!entries) parser.pause();
      },
      ontext(part) {
        content += part;
      },
      onclosetag() {
        if (open.pop() === "loc" && open.length === 2)
          entries?.push({ url: content.trim(), isListing: open[1] === "sitemap" });
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return entries;
}

function readFeed(source: string, url: string): Entry[] | undefined {
  const tree = parseMarkup(source, true);
  // An item with no page goes by its recording, which is nothing to crawl.
  const enclosures = new Set(tree.elements.filter(({ name }) => name === "enclosure"));
  return feedEntriesOf({ ...tree, format: "xml", source, url }, enclosures);
}

async function entriesIn(body: Buffer, type: string, url: string): Promise<Entry[] | undefined> {
  const zipped = body[0] === 0x1f && body[1] === 0x8b;
  const text = decodeText(zipped ? await decompress(body, "gzip", MAX_LISTING_BYTES) : body, type).trimStart();
  if (text.startsWith("{")) return jsonFeedEntriesOf(JSON.parse(text), url);
  if (!text.startsWith("<")) return text.split(/\s+/).flatMap((link) => (link.startsWith("http") ? { url: link } : []));
  const xml = withOwnEntities(text);
  return readSitemap(xml) ?? readFeed(xml, url);
}

function listedIn(entries: Entry[], url: string): Listed {
  const [pages, listings] = [new Set<string>(), new Set<string>()];
  const dates: Listed["dates"] = {};
  for (const { url: link, date, isListing } of entries.slice(0, MAX_LISTED)) {
    const normal = link && normaliseUrl(link, url);
    if (!normal) continue;
    (isListing ? listings : pages).add(normal);
    const day = date && dateOf(date);
    if (day) dates[normal] = day;
  }
  return { kind: "listing", pages: [...pages], listings: [...listings], dates };
}

/** Tells a sitemap or a feed by its bytes alone, since servers label them in every way. */
export const readListing: Step<{ url: string; type: string; body: Uint8Array }, Listed | Unreadable> = {
  name: "crawl.listing",
  async run({ url, type, body }) {
    try {
      const entries = await entriesIn(Buffer.from(body.buffer, body.byteOffset, body.length), type, url);
      return entries ? listedIn(entries, url) : { kind: "unreadable", reason: NOT_A_LISTING };
    } catch (error) {
      return { kind: "unreadable", reason: `${NOT_A_LISTING}: ${reasonOf(error) || "too large"}` };
    }
  },
};
