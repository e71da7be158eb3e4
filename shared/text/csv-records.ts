const DELIMITERS = ["\t", ";", "|", ","];

/** The delimiter is the one that splits the most of the first lines into the same number of cells. */
export async function csvRecords(text: string): Promise<string[][]> {
  const { parse } = await import("csv-parse/sync");
  const body = text.replace(/^"?sep=."?[,;]*\s*[\r\n]/i, "");
  const read = (delimiter: string, to?: number): string[][] =>
    parse(body, {
      delimiter,
      to,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_error: true,
      skip_empty_lines: true,
      ltrim: true,
    });
  const evenness = DELIMITERS.map((delimiter) => {
    const widths = read(delimiter, 50).flatMap(({ length }) => (length > 1 ? [length] : []));
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  return read(DELIMITERS[evenness.indexOf(Math.max(...evenness))]!);
}
