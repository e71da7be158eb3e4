import type { getDocumentProxy } from "unpdf";
import { Refusal, reasonOf } from "../../../text/refusal.ts";
import type { Tree } from "../../document.ts";
import { tidy } from "../../layout.ts";
import { TreeBuilder } from "../../markup/tree-builder.ts";
import { blocksOf, type Paragraph, type PdfBlock } from "./blocks.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const MAX_PDF_PAGES = 1000;
const HEADING_SIZE = 1.15;
const LONGEST_HEADING = 200;
/** What authoring programs put where the title belongs. */
const PLACEHOLDER_TITLE = /^(untitled|microsoft \w+ - |document\d*$)|\.(docx?|dvi|tex|pdf|indd|qxd|rtf|odt|pptx?)$/i;

/** A word that was broken across two lines is made whole. */
const textOf = ({ lines }: Pick<Paragraph, "lines">): string =>
  tidy(lines.join("\n").replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, ""));

function usualSize(paragraphs: Paragraph[]): number {
  const sizes = paragraphs.flatMap(({ lines, size }) => lines.map(() => size));
  return sizes.sort((a, b) => a - b)[sizes.length >> 1]!;
}

function addTable(tree: TreeBuilder, grid: string[][]): void {
  tree.open(tree.tagNamed("table"));
  for (const cells of grid) {
    tree.open(tree.tagNamed("tr"));
    for (const text of cells) tree.add("td", textOf({ lines: [text] }));
    tree.close();
  }
  tree.close();
}

/** A section for each page, whose id is the fragment that opens a viewer there. */
async function treeOf(pdf: Pdf): Promise<Tree> {
  if (pdf.numPages > MAX_PDF_PAGES) throw new Refusal(`a PDF of more than ${MAX_PDF_PAGES} pages`, "too-large");
  const pages: { blocks: PdfBlock[]; links: string[] }[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const links = (await page.getAnnotations()).flatMap(({ url }) => url ?? []);
    const items = (await page.getTextContent()).items.filter((item) => "str" in item);
    pages.push({ blocks: blocksOf(items), links });
    page.cleanup();
  }
  const paragraphs = pages.map(({ blocks }) => blocks.filter((block) => "lines" in block));
  if (pages.every(({ blocks }) => blocks.length === 0))
    throw new Refusal("the PDF holds no text; it may be a scan, which needs OCR first");

  const tree = new TreeBuilder();
  const { Title, CreationDate, Language } = (await pdf.getMetadata()).info as Record<string, unknown>;
  const stated = typeof Title === "string" && !PLACEHOLDER_TITLE.test(Title) ? tidy(Title) : "";
  const largest = paragraphs.find(({ length }) => length > 0)?.reduce((a, b) => (b.size > a.size ? b : a));
  tree.open(tree.tagNamed("html"), ["lang", String(Language ?? "")]);
  tree.add("title", stated || (largest ? textOf(largest).slice(0, LONGEST_HEADING) : ""));
  tree.add("meta", "", ["name", "created", "content", /^D:(\d{8})/.exec(String(CreationDate))?.[1] ?? ""]);
  const headingSize = usualSize(paragraphs.flat()) * HEADING_SIZE;
  for (const [at, { blocks, links }] of pages.entries()) {
    tree.open(tree.tagNamed("section"), ["id", `page=${at + 1}`]);
    for (const link of links) tree.add("a", "", ["href", link]);
    for (const block of blocks) {
      if ("grid" in block) addTable(tree, block.grid);
      else tree.add(block.size > headingSize && textOf(block).length < LONGEST_HEADING ? "h2" : "p", textOf(block));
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
