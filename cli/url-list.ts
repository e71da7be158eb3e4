import { csvRecords } from "../shared/text/csv-records.ts";
import { decodeText } from "../shared/text/decode.ts";
import { Refusal } from "../shared/text/refusal.ts";
import { readBytes, readLines } from "./files.ts";

const ADDRESS = /https?:\/\/(?:(?![,;]https?:)[^\s"<>])+/gi;

/** An address may hold a comma or a semicolon, so only in a table of several columns does one end it. */
async function* linesOf(path: string): AsyncGenerator<string> {
  const rows = /\.csv$/i.test(path) ? await csvRecords(decodeText(await readBytes(path))) : [];
  const withAddress = rows.filter((cells) => cells.some((cell) => cell.match(ADDRESS)));
  if (withAddress.filter((cells) => cells.length > 1).length > withAddress.length / 2) {
    for (const cells of withAddress) yield cells.join(" ");
  } else for await (const [line] of readLines(path)) yield line;
}

/** Every web address in a file, but for those on lines that start with "#". */
export async function* listedUrls(path: string): AsyncGenerator<string> {
  let found = false;
  for await (const line of linesOf(path)) {
    if (line.trimStart().startsWith("#")) continue;
    for (const [url] of line.matchAll(ADDRESS)) {
      found = true;
      yield url.replace(/[,;]+$/, "");
    }
  }
  if (!found) throw new Refusal(`${path} lists no address that starts with http:// or https://.`);
}
