const DELIMITERS = ["\t", ";", "|", ","];
const LINE_BREAK = /\r\n?|\n/;

export interface Csv {
  delimiter: string;
  records: string[][];
  /** A quotation mark that is never closed has swallowed some rows, so the records cannot be trusted. */
  hasOpenQuote: boolean;
}

/** The delimiter is the one that splits the most of the first lines into the same number of cells. */
export async function readCsv(text: string): Promise<Csv> {
  const { parse } = await import("csv-parse/sync");
  const body = text.replace(/^"?sep=."?[,;]*\s*[\r\n]/i, "");
  const read = (delimiter: string, to?: number): Csv => {
    let hasOpenQuote = false;
    const records = parse(body, {
      delimiter,
      to,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_error: true,
      on_skip: () => {
        hasOpenQuote = true;
      },
      skip_empty_lines: true,
      ltrim: true,
    });
    return { delimiter, records, hasOpenQuote };
  };
  const shapes = DELIMITERS.map((delimiter) => {
    const widths = read(delimiter, 50).records.flatMap(({ length }) => (length > 1 ? [length] : []));
    const counts = widths.map((width) => widths.filter((other) => other === width).length);
    const evenness = Math.max(0, ...counts);
    return { delimiter, evenness, width: widths[counts.indexOf(evenness)] ?? 1 };
  });
  const { delimiter, width } = shapes.reduce((best, shape) => (shape.evenness > best.evenness ? shape : best));
  const csv = read(delimiter);
  // Or it is closed by the mark that opens a later cell, or by one that lies whole rows further on.
  const closedByOpening = new RegExp(`^"[^"]*[${delimiter}\r\n]"\\S`);
  const swallows = (record: string[]): boolean => {
    if (record.some((cell) => closedByOpening.test(cell))) return true;
    if (width < 2 || !record.some((cell) => LINE_BREAK.test(cell))) return false;
    const lines = record.join(delimiter).split(LINE_BREAK).filter(Boolean);
    return lines.length > 1 && lines.every((line) => line.split(delimiter).length >= width);
  };
  return { ...csv, hasOpenQuote: csv.hasOpenQuote || csv.records.some(swallows) };
}
