/** Words that stand together on one line. `y` grows upwards. */
export interface Run {
  text: string;
  left: number;
  right: number;
  y: number;
  /** Of its font. */
  size: number;
}

/** A line this many font sizes below the last starts a paragraph. */
export const PARAGRAPH_GAP = 1.6;
/** A taller cell is a column of the page. */
const MOST_CELL_LINES = 4;

/** The runs as one, a line each. */
const stacked = (runs: Run[]): Run => ({
  ...runs[0]!,
  text: runs.map(({ text }) => text).join("\n"),
  left: Math.min(...runs.map(({ left }) => left)),
  right: Math.max(...runs.map(({ right }) => right)),
});

/** Gathers runs that stand side by side. A table is drawn cell by cell, so a cell's lines follow each other. */
export function rowsOf(runs: Run[]): Run[][] {
  const rows: Run[][] = [];
  for (const [at, run] of runs.entries()) {
    const [row = [], previous = run] = [rows.at(-1), runs[at - 1]];
    const lineHeight = run.size * PARAGRAPH_GAP;
    const rise = run.y - previous.y;
    if (run.left >= (row.at(-1)?.right ?? Infinity) && rise > -run.size && rise < (MOST_CELL_LINES - 1) * lineHeight) {
      const isBeside = ([above, other]: Run[] = []): boolean =>
        !!above && !other && above.y > row[0]!.y && above.y < run.y + run.size / 2 && above.right <= run.left;
      while (row.length === 1 && isBeside(rows.at(-2))) row[0] = stacked([...rows.splice(-2, 1)[0]!, row[0]!]);
      row.push(run);
    } else if (row.length > 1 && rise < 0 && -rise < lineHeight && isWrapped(run, row, runs[at + 1])) {
      row.push(stacked([row.pop()!, run]));
    } else rows.push([run]);
  }
  return rows;
}

/** Whether a run goes on with a row's last cell, and does not start a row whose first cells are empty. */
function isWrapped(run: Run, row: Run[], next: Run | undefined): boolean {
  const isUnderLast = run.left > row.at(-2)!.right && run.left < row.at(-1)!.right;
  return isUnderLast && !(next && next.left > run.right && Math.abs(next.y - run.y) < 1);
}

const overlap = (a: Pick<Run, "left" | "right">, b: Run): number =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The rows' cells under their columns, which the fullest rows mark out. Undefined if they do not line up. */
export function gridOf(rows: Run[][]): string[][] | undefined {
  const width = Math.max(...rows.map(({ length }) => length));
  const fullest = rows.filter(({ length }) => length === width);
  const columns = fullest[0]!.map((_, column) => stacked(fullest.map((row) => row[column]!)));
  if (rows.length < 2 || columns.some(({ left }, at) => left < (columns[at - 1]?.right ?? 0))) return undefined;
  return rows.map((row) => {
    const cells = columns.map(() => "");
    for (const run of row) {
      const overlaps = columns.map((column) => overlap(column, run));
      cells[overlaps.indexOf(Math.max(...overlaps))] += ` ${run.text}`;
    }
    return cells;
  });
}
