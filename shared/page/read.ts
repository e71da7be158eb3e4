import { isUtf8 } from "node:buffer";
import { decodeText } from "../text/decode.ts";
import { Refusal } from "../text/refusal.ts";
import { type BlockPage, blockPageOf } from "./block-page.ts";
import type { Document, RawPage } from "./document.ts";
import { FORMATS, formatOf, isIndexed } from "./formats/formats.ts";
import { htmlDocument } from "./formats/html.ts";
import { layOut } from "./layout.ts";
import type { Page } from "./page.ts";
import { isShell, type MayNeedScripts } from "./shell.ts";
import { pageOf } from "./view.ts";

export { formatOf, isReadable } from "./formats/formats.ts";
export type { RawPage };

const unreadable = ({ type }: RawPage): Refusal =>
  new Refusal(type ? `${type} is not a kind of page that is read` : "not an HTML, PDF, office or text file");

/** A stray byte spoils a character. The wrong encoding spoils whole words, and most of what is not ASCII. */
function isGarbled(text: string): boolean {
  const count = (pattern: RegExp): number => text.replace(pattern, "").length;
  return text.includes("\ufffd".repeat(3)) && count(/[^\ufffd]+/g) > count(/[\n -~\ufffd]+/g);
}

/**
 * Bytes as a document. `selectors` are those that will be run on it. Throws a `Refusal` that says why it cannot be read.
 */
export async function readDocument(raw: RawPage, { selectors = [] }: { selectors?: string[] } = {}): Promise<Document> {
  const { url, type, body } = raw;
  const format = formatOf(raw);
  if (!format) throw unreadable(raw);
  const parser = FORMATS[format];
  if ("parseBytes" in parser) return { source: "", ...(await parser.parseBytes(body)), format, url };
  // A browser reads any undeclared bytes as windows-1252, so only as UTF-8 do words in another script show as spoilt.
  const strict = isUtf8(body) ? "" : decodeText(body, type, raw.encoding, "utf-8");
  if (strict.includes("\ufffd") && isGarbled(layOut((await parser.parseText(strict, [])).root).text)) {
    throw new Refusal(
      "its text is not in the encoding that it declares, or in UTF-8; set encoding, such as to windows-1251",
    );
  }
  const source = decodeText(body, type, raw.encoding);
  return { format, url, source, ...(await parser.parseText(source, selectors)) };
}

/** Bytes as a page for an index. Throws a `Refusal` that says why they cannot be read. */
export async function readPage(raw: RawPage): Promise<Page> {
  if (!isIndexed(raw)) throw unreadable(raw);
  return pageOf(await readDocument(raw));
}

/** The same for a fetched page, which the site may have served in place of the one asked for. */
export async function readFetchedPage(
  raw: RawPage & { redirected?: boolean },
): Promise<(Page | BlockPage) & MayNeedScripts> {
  if (!isIndexed(raw)) throw unreadable(raw);
  const document = await readDocument(raw);
  const block = blockPageOf(document, raw);
  return { ...(block ?? pageOf(document)), needsScripts: isShell(document, block) };
}

export const parseHtml = (html: string, url: string): Page => pageOf(htmlDocument(html, url));

/** A record that is text already. */
export function plainPage(title: string, text: string): Page {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const blocks = lines.map((line) => ({ text: line.trim(), heading: false, main: true }));
  return { title, blocks, links: [], type: "other", feeds: [], noindex: false };
}
