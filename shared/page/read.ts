import { decodeText } from "../text/decode.ts";
import { Refusal } from "../text/refusal.ts";
import { parseHtml } from "./html.ts";
import type { Page } from "./page.ts";
import { readPdf } from "./pdf.ts";

export interface RawPage {
  /** What relative links are resolved against. Empty for a file. */
  url: string;
  /** The Content-Type, or empty if unknown. */
  type: string;
  body: Uint8Array;
}

const MARKUP = /^\s*(text\/html|application\/xhtml\+xml|$)/i;
const PLAIN_TEXT = /^\s*text\/(plain|markdown)/i;
/** Many servers send a PDF as bytes of no particular type. */
const MAYBE_PDF = /^\s*(application|binary)\/((x-)?pdf|octet-stream|(force-|x-)?download)/i;

/** Whether a body of this type is worth fetching. */
export function isReadable(contentType: string): boolean {
  return MARKUP.test(contentType) || PLAIN_TEXT.test(contentType) || MAYBE_PDF.test(contentType);
}

/** A PDF is known by its first bytes, whatever its type says. */
export function formatOf({ type, body }: RawPage): "pdf" | "html" | "text" | undefined {
  if (/^[^<\w]*%PDF-\d/.test(String.fromCharCode(...body.subarray(0, 32)))) return "pdf";
  if (MARKUP.test(type)) return "html";
  if (PLAIN_TEXT.test(type)) return "text";
  return /pdf/i.test(type) ? "pdf" : undefined;
}

export function plainPage(title: string, text: string): Page {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const blocks = lines.map((line) => ({ text: line.trim(), heading: false, main: true }));
  return { title, blocks, links: [], type: "other", feeds: [], noindex: false };
}

/** Bytes as a page. Throws a `Refusal` that says why a document cannot be read. */
export async function readPage(raw: RawPage): Promise<Page> {
  const { url, type, body } = raw;
  const format = formatOf(raw);
  if (!format) throw new Refusal(`${type} is not a kind of page that is read`);
  if (format === "pdf") return readPdf(body, url);
  const text = decodeText(body, type);
  if (!type && text.slice(0, 512).includes("\0")) throw new Refusal("not an HTML, PDF or text file");
  return format === "text" ? plainPage("", text) : parseHtml(text, url);
}
