import { existsSync } from "node:fs";
import { readCsv } from "../shared/text/csv-records.ts";
import { decodeText } from "../shared/text/decode.ts";
import { Refusal } from "../shared/text/refusal.ts";
import { readBytes, readLines } from "./files.ts";

const ADDRESS = /https?:\/\/(?:(?![,;]https?:)[^\s"<>])+/gi;

const countAddresses = (text: string): number => text.match(/https?:\/\//gi)?.length ?? 0;

/** An address may hold a comma or a semicolon, so only in a table of several columns does one end it. */
async function tableLines(path: string): Promise<string[] | undefined> {
  const text = decodeText(await readBytes(path));
  const rows = (await readCsv(text)).records.filter((cells) => cells.some(countAddresses));
  const lines = rows.map((cells) => cells.join(" "));
  if (countAddresses(lines.join(" ")) < countAddresses(text)) {
    throw new Refusal(`${path} has a quotation mark that is never closed, so some of its rows cannot be read.`);
  }
  return rows.filter((cells) => cells.length > 1).length > rows.length / 2 ? lines : undefined;
}

async function* linesOf(path: string): AsyncGenerator<string> {
  const table = /\.csv$/i.test(path) && (await tableLines(path));
  if (table) yield* table;
  else for await (const [line] of readLines(path)) yield line;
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

/** Whether an argument that may name a file is an address. People leave the scheme out, as in "example.org/news". */
export const isUrlArgument = (given: string): boolean =>
  /^\w{2,}:\/\//.test(given) ||
  (/^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(given) &&
    !/\.(ya?ml|json|txt|csv|opml|zip)$/i.test(given) &&
    !existsSync(given));
