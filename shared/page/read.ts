import { decodeText } from "../text/decode.ts";
import { Refusal } from "../text/refusal.ts";
import { parseHtml } from "./html.ts";
import type { Page } from "./page.ts";

export interface RawPage {
  /** What relative links are resolved against. Empty for a file. */
  url: string;
  /** The Content-Type, or empty if unknown. */
  type: string;
  body: Uint8Array;
}

export function isReadable(contentType: string): boolean {
  return /^\s*(text\/(html|plain|markdown)|application\/xhtml\+xml|$)/i.test(contentType);
}

export function plainPage(title: string, text: string): Page {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const blocks = lines.map((line) => ({ text: line.trim(), heading: false, main: true }));
  return { title, blocks, links: [], type: "other", feeds: [], noindex: false };
}

/** Bytes as a page. Throws a `Refusal` that says why a document cannot be read. */
export async function readPage({ url, type, body }: RawPage): Promise<Page> {
  if (!isReadable(type)) throw new Refusal(`${type} is not a kind of page that is read`);
  const text = decodeText(body, type);
  return /^\s*text\/(plain|markdown)/i.test(type) ? plainPage("", text) : parseHtml(text, url);
}
