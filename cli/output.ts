import { styleText } from "node:util";
import type { Log } from "../shared/ports/platform.ts";
import { CONTROLS, printable } from "../shared/text/escape.ts";

/** JSON escapes only the first 32 control characters itself. Escaped, the rest reach a program whole. */
const printableJson = (value: unknown): string =>
  JSON.stringify(value).replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

// Private-use marks stand for styles until the text around them has been made printable.
const MARKS = { bold: "\uf8f0", dim: "\uf8f1", end: "\uf8f2" };
export const bold = (text: string): string => MARKS.bold + text + MARKS.end;
export const dim = (text: string): string => MARKS.dim + text + MARKS.end;

function render(text: string, stream: NodeJS.WriteStream): string {
  const coloured = stream.isTTY && stream.hasColors();
  return printable(text).replace(/([\uf8f0\uf8f1])([^\uf8f2]*)\uf8f2/g, (_, mark: string, inner: string) =>
    coloured ? styleText(mark === MARKS.bold ? "bold" : "dim", inner) : inner,
  );
}

/** Rows as aligned columns. */
export function table(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function downloadBar(done: number, total: number): string {
  const bar = "#".repeat(Math.round((30 * done) / total)).padEnd(30, "-");
  return `Downloading the sentence model, once [${bar}] ${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
}

/** Results go to standard output, as JSON or for people. All else goes to standard error. */
export class Output {
  readonly json: boolean;
  #progressShown = false;
  #lastProgress = Date.now();

  constructor(json: boolean) {
    this.json = json;
  }

  result<T>(value: T, forPeople: (value: T) => string): void {
    this.#clearProgress();
    process.stdout.write(`${this.json ? printableJson(value) : render(forPeople(value), process.stdout)}\n`);
  }

  /** A spreadsheet or a feed, with its byte-order mark. */
  async file(response: Response): Promise<void> {
    process.stdout.write(printable(Buffer.from(await response.arrayBuffer()).toString()));
  }

  /** One JSON line for each value, or a table of them all. */
  list<T>(values: T[], header: string[], rowOf: (value: T) => (string | number)[], whenEmpty: string): void {
    if (this.json) for (const value of values) this.result(value, String);
    else if (values.length === 0) this.note(whenEmpty);
    else this.result(values, () => table([header, ...values.map(rowOf)]));
  }

  note(text: string): void {
    this.#clearProgress();
    process.stderr.write(`${render(text, process.stderr)}\n`);
  }

  /** Reports one source that failed. The command goes on with the others, and exits with `status`. */
  failure(failure: { id: string; error: string }, status = 1): void {
    if (this.json) this.result(failure, String);
    this.note(`${failure.id}: ${failure.error}`);
    process.exitCode = Math.max(status, Number(process.exitCode ?? 0));
  }

  /** A line that rewrites itself on a terminal, and is repeated now and then in a log. */
  progress(text: string): void {
    if (Date.now() - this.#lastProgress < (process.stderr.isTTY ? 100 : 2000)) return;
    this.#lastProgress = Date.now();
    this.#progressShown = process.stderr.isTTY;
    process.stderr.write(
      process.stderr.isTTY
        ? `\r\u001b[K${printable(text).slice(0, process.stderr.columns - 1)}`
        : `${printable(text)}\n`,
    );
  }

  readonly log: Log = (level, message, fields) => {
    const { stack: _, ...rest } = fields ?? {};
    this.note(
      process.env.VORTAL_LOG === "json"
        ? printableJson({ level, message, ...fields })
        : `${level}: ${message} ${Object.values(rest).join(" ")}`,
    );
  };

  #clearProgress(): void {
    if (this.#progressShown) process.stderr.write("\r\u001b[K");
    this.#progressShown = false;
  }
}
