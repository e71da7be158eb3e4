import type { getDocumentProxy } from "unpdf";
import { SECOND } from "../text/duration.ts";
import { Refusal, reasonOf } from "../text/refusal.ts";
import { normaliseUrl } from "../text/url.ts";
import { dateOf } from "./date.ts";
import { type Block, type Link, MAX_LINKS, type Page, tidy } from "./page.ts";
import { readsAsPaper } from "./page-type.ts";

type Document = Awaited<ReturnType<typeof getDocumentProxy>>;
type Sheet = Awaited<ReturnType<Document["getPage"]>>;
type Items = Awaited<ReturnType<Sheet["getTextContent"]>>["items"];

const MAX_PDF_PAGES = 1000;
/** Drawings may draw each other, so a few kilobytes can hold years of work. */
const MAX_PDF_SECONDS = 30;
/** A line this many font sizes below the last starts a paragraph. */
const PARAGRAPH_GAP = 1.6;
const HEADING_SIZE = 1.15;
const LONGEST_HEADING = 200;
/** What authoring programs put where the title belongs. */
const PLACEHOLDER_TITLE = /^(untitled|microsoft \w+ - |document\d*$)|\.(docx?|dvi|tex|pdf|indd|qxd|rtf|odt|pptx?)$/i;

interface Paragraph {
  lines: string[];
  /** Of its font. */
  size: number;
}

function linesOf(items: Items): { text: string; size: number; y: number }[] {
  const lines = [{ text: "", size: 0, y: 0 }];
  for (const item of items) {
    if (!("str" in item)) continue;
    const line = lines.at(-1)!;
    line.text += item.str;
    if (item.str.trim() && item.height > line.size) [line.size, line.y] = [item.height, item.transform[5]];
    if (item.hasEOL) lines.push({ text: "", size: 0, y: 0 });
  }
  return lines.filter(({ text }) => text.trim());
}

function paragraphsOf(items: Items): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let above = 0;
  for (const { text, size, y } of linesOf(items)) {
    const last = paragraphs.at(-1);
    if (last && Math.abs(last.size - size) < 1 && Math.abs(above - y) < size * PARAGRAPH_GAP) last.lines.push(text);
    else paragraphs.push({ lines: [text], size });
    above = y;
  }
  return paragraphs;
}

/** A word that was broken across two lines is made whole. */
const textOf = ({ lines }: Paragraph): string => tidy(lines.join("\n").replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, ""));

function usualSize(paragraphs: Paragraph[]): number {
  const sizes = paragraphs.flatMap(({ lines, size }) => lines.map(() => size));
  return sizes.sort((a, b) => a - b)[sizes.length >> 1]!;
}

/** PDF.js lets no timer fire while it reads, so the time is checked as each part of the text arrives. */
async function itemsOf(sheet: Sheet, deadline: number): Promise<Items> {
  const items: Items = [];
  const reader = sheet.streamTextContent().getReader();
  for (let part = await reader.read(); performance.now() < deadline; part = await reader.read()) {
    if (part.done) return items;
    items.push(...part.value.items);
  }
  const refusal = new Refusal(`a PDF that takes more than ${MAX_PDF_SECONDS} seconds to read`, "too-large");
  await reader.cancel(refusal);
  throw refusal;
}

async function readDocument(document: Document, url: string): Promise<Page> {
  if (document.numPages > MAX_PDF_PAGES) throw new Refusal(`a PDF of more than ${MAX_PDF_PAGES} pages`, "too-large");
  const deadline = performance.now() + MAX_PDF_SECONDS * SECOND;
  const sheets: Paragraph[][] = [];
  const links: Link[] = [];
  for (let number = 1, block = 0; number <= document.numPages; number++) {
    const sheet = await document.getPage(number);
    for (const annotation of await sheet.getAnnotations()) {
      const target = annotation.url && normaliseUrl(annotation.url, url || undefined);
      if (target && links.length < MAX_LINKS) links.push({ url: target, text: "", block });
    }
    sheets.push(paragraphsOf(await itemsOf(sheet, deadline)));
    block += sheets.at(-1)!.length;
    sheet.cleanup();
  }
  const paragraphs = sheets.flat();
  if (paragraphs.length === 0) throw new Refusal("the PDF holds no text; it may be a scan, which needs OCR first");
  const headingSize = usualSize(paragraphs) * HEADING_SIZE;
  const blocks = paragraphs.map((paragraph): Block => {
    const text = textOf(paragraph);
    return { text, heading: paragraph.size > headingSize && text.length < LONGEST_HEADING, main: true };
  });

  const { Title, CreationDate } = (await document.getMetadata()).info as Record<string, unknown>;
  const stated = typeof Title === "string" && !PLACEHOLDER_TITLE.test(Title) ? tidy(Title) : "";
  const largest = sheets.find((sheet) => sheet.length > 0)!.reduce((a, b) => (b.size > a.size ? b : a));
  const title = stated || textOf(largest).slice(0, LONGEST_HEADING);
  const published = dateOf(String(CreationDate).replace(/^D:(\d{4})(\d\d)(\d\d).*/s, "$1-$2-$3"));
  return { title, blocks, links, type: readsAsPaper(blocks) ? "paper" : "other", published, feeds: [], noindex: false };
}

export async function readPdf(body: Uint8Array, url: string): Promise<Page> {
  const { getDocumentProxy } = await import("unpdf");
  let document: Document | undefined;
  try {
    // PDF.js takes the bytes away from their owner, so it gets a copy.
    document = await getDocumentProxy(new Uint8Array(body), { verbosity: 0 });
    return await readDocument(document, url);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const locked = (error as Error).name === "PasswordException";
    throw new Refusal(locked ? "the PDF needs a password" : `the PDF is damaged: ${reasonOf(error)}`);
  } finally {
    await document?.loadingTask.destroy();
  }
}
