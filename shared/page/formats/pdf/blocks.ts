import { gridOf, PARAGRAPH_GAP, type Run, rowsOf } from "./rows.ts";

/** A piece of text, as PDF.js gives it. */
export interface TextItem {
  str: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

export interface Paragraph {
  lines: string[];
  /** Of its font. */
  size: number;
}

export type PdfBlock = Paragraph | { grid: string[][] };

/** In font sizes. It is wider than a space, and PDF.js starts a new item there. */
const CELL_GAP = 0.6;

function runsOf(items: TextItem[]): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  for (const { str, transform, width, height, hasEOL } of items) {
    const [left, y] = transform.slice(4) as [number, number];
    if (str.trim()) {
      const isApart = !run || left - run.right > CELL_GAP * height || Math.abs(y - run.y) > Math.max(height, run.size);
      if (isApart) runs.push({ text: "", left, right: left, y, size: 0 });
      run = runs.at(-1)!;
      run.right = Math.max(run.right, left + width);
      if (height > run.size) [run.size, run.y] = [height, y];
    }
    if (run) run.text += str;
    if (hasEOL) run = undefined;
  }
  return runs;
}

/** A page's paragraphs and tables. Rows of several runs that follow each other are a table if they line up. */
export function blocksOf(items: TextItem[]): PdfBlock[] {
  const blocks: PdfBlock[] = [];
  const rows = rowsOf(runsOf(items));
  let above = 0;
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (rows[start]!.length > 1 && rows[end]?.[1]) end++;
    const grid = rows[start]![1] && gridOf(rows.slice(start, end));
    if (grid) blocks.push({ grid });
    for (const row of grid ? [] : rows.slice(start, end)) {
      const [text, { size, y }, last] = [row.map((run) => run.text).join(" "), row[0]!, blocks.at(-1)];
      const goesOn = last && "lines" in last && Math.abs(last.size - size) < 1;
      if (goesOn && Math.abs(above - y) < size * PARAGRAPH_GAP) last.lines.push(text);
      else blocks.push({ lines: [text], size });
      above = y;
    }
  }
  return blocks;
}
