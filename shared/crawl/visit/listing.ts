import { Parser } from "htmlparser2";
import { decompress } from "../../fetch/transport.ts";
import type { Step } from "../../ports/platform.ts";
import { decodeText } from "../../text/decode.ts";
import { reasonOf } from "../../text/refusal.ts";
import { normaliseUrl } from "../../text/url.ts";
import type { Unreadable } from "./analyse.ts";

/** The sitemap protocol's own limits. */
export const MAX_LISTING_BYTES = 50 * 1024 * 1024;
const MAX_LISTED = 50_000;

export interface Listed {
  kind: "listing";
  pages: string[];
  listings: string[];
}

/** For a seed, which is a page unless its type says otherwise. */
export const isListingType = (type: string): boolean => /(?<!xhtml\+|svg\+)xml|gzip|feed\+json/i.test(type);

function readSitemap(xml: string): Omit<Listed, "kind"> {
  const listed: Omit<Listed, "kind"> = { pages: [], listings: [] };
  let list = listed.pages;
  let content = "";
  const parser = new Parser(
    {
      onopentagname(name) {
        if (name === "url" || name === "sitemap") list = name === "url" ? listed.pages : listed.listings;
        content = "";
      },
      ontext(part) {
        content += part;
      },
      onclosetag(name) {
        if (name === "loc") list.push(content.trim());
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return listed;
}

async function readFeed(text: string): Promise<(string | undefined)[]> {
  const { format, feed } = (await import("feedsmith")).parseFeed(text);
  if (format === "json") return feed.items?.map((item) => item.url) ?? [];
  if (format !== "atom") return feed.items?.map((item) => item.link) ?? [];
  return feed.entries?.map((entry) => entry.links?.find(({ rel }) => !rel || rel === "alternate")?.href) ?? [];
}

async function referencesIn(body: Buffer): Promise<{ pages: (string | undefined)[]; listings: string[] }> {
  const zipped = body[0] === 0x1f && body[1] === 0x8b;
  const text = decodeText(zipped ? await decompress(body, "gzip", MAX_LISTING_BYTES) : body).trimStart();
  if (/<(urlset|sitemapindex)\b/.test(text.slice(0, 4096))) return readSitemap(text);
  if (/^[<{]/.test(text)) return { pages: await readFeed(text), listings: [] };
  return { pages: text.split(/\s+/).filter((line) => line.startsWith("http")), listings: [] };
}

/** Reads a sitemap or a feed by its bytes alone, since servers label them in every way. */
export const readListing: Step<{ url: string; body: Uint8Array }, Listed | Unreadable> = {
  name: "crawl.listing",
  async run({ url, body }) {
    const normal = (references: (string | undefined)[]): string[] => [
      ...new Set(references.slice(0, MAX_LISTED).flatMap((each) => (each && normaliseUrl(each, url)) || [])),
    ];
    return referencesIn(Buffer.from(body.buffer, body.byteOffset, body.length)).then(
      ({ pages, listings }) => ({ kind: "listing", pages: normal(pages), listings: normal(listings) }),
      (error: unknown) => ({
        kind: "unreadable",
        reason: `not a sitemap or a feed: ${reasonOf(error) || "too large"}`,
      }),
    );
  },
};
