import type { getDocumentProxy } from "unpdf";
import { Refusal, reasonOf } from "../../text/refusal.ts";
import type { Tree } from "../document.ts";
import { tidy } from "../layout.ts";
import { TreeBuilder } from "../markup/tree-builder.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;
type Items = Awaited<ReturnType<PdfPage["getTextContent"]>>["items"];

const MAX_PDF_PAGES = 1000;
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

/** A section for each page, whose id is the fragment that opens a viewer there. */
async function treeOf(pdf: Pdf): Promise<Tree> {
  if (pdf.numPages > MAX_PDF_PAGES) throw new Refusal(`a PDF of more than ${MAX_PDF_PAGES} pages`, "too-large");
  const pages: { paragraphs: Paragraph[]; links: string[] }[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const links = (await page.getAnnotations()).flatMap(({ url }) => url ?? []);
    pages.push({ paragraphs: paragraphsOf((await page.getTextContent()).items), links });
    page.cleanup();
  }
  const first = pages.find(({ paragraphs }) => paragraphs.length > 0);
  if (!first) throw new Refusal("the PDF holds no text; it may be a scan, which needs OCR first");

  const tree = new TreeBuilder();
  const { Title, CreationDate, Language } = (await pdf.getMetadata()).info as Record<string, unknown>;
  const stated = typeof Title === "string" && !PLACEHOLDER_TITLE.test(Title) ? tidy(Title) : "";
  const largest = first.paragraphs.reduce((a, b) => (b.size > a.size ? b : a));
  tree.open(tree.tagNamed("html"), ["lang", String(Language ?? "")]);
  tree.add("title", stated || textOf(largest).slice(0, LONGEST_HEADING));
  tree.add("meta", "", ["name", "created", "content", /^D:(\d{8})/.exec(String(CreationDate))?.[1] ?? ""]);
  const headingSize = usualSize(pages.flatMap(({ paragraphs }) => paragraphs)) * HEADING_SIZE;
  for (const [at, { paragraphs, links }] of pages.entries()) {
    tree.open(tree.tagNamed("section"), ["id", `page=${at + 1}`]);
    for (const link of links) tree.add("a", "", ["href", link]);
    for (const paragraph of paragraphs) {
      const text = textOf(paragraph);
      tree.add(paragraph.size > headingSize && text.length < LONGEST_HEADING ? "h2" : "p", text);
    }
    tree.close();
  }
  return tree.finish();
}

export async function parsePdf(body: Uint8Array): Promise<Tree> {
  const { getDocumentProxy } = await import("unpdf");
  let pdf: Pdf | undefined;
  try {
    // PDF.js takes the bytes away from their owner, so it gets a copy.
    pdf = await getDocumentProxy(new Uint8Array(body), { verbosity: 0 });
    return await treeOf(pdf);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const locked = (error as Error).name === "PasswordException";
    throw new Refusal(locked ? "the PDF needs a password" : `the PDF is damaged: ${reasonOf(error)}`);
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
