import { urlsIn } from "../text/addresses.ts";
import { readCsv } from "../text/csv-records.ts";
import { Refusal } from "../text/refusal.ts";
import type { Draft, Drafts } from "./draft.ts";

const ADDRESS = /https?:\/\/(?:(?![,;]https?:)[^\s"<>])+/gi;
const BARE_ADDRESS = /^[\w-]+(\.[\w-]+)*\.[a-z]{2,}(:\d+)?([/?]\S*)?$/i;
const COLUMNS = {
  url: /^((page|feed|web|site)[ _-]?)?(urls?|links?|address(es)?|website)$/i,
  title: /^(title|name)$/i,
  tags: /^(tags?|folder|category|group)$/i,
};
const LINES_NAMED = 10;

interface Entry {
  url: string;
  title?: string;
  tags?: string[];
}

/** A bracket that the address did not open belongs to the text around it, as in a Markdown link. */
function trimmed(url: string): string {
  const bare = url.replace(/[,;']+$/, "");
  return bare.includes("(") ? bare : bare.replace(/\)\W*$/, "");
}

function addressesIn(text: string): string[] {
  const words = urlsIn(text.replace(/^\s*([-*•]|\d+[.)])\s/, ""));
  if (words.every((word) => BARE_ADDRESS.test(word) || /^https?:\/\//i.test(word))) return words;
  return text.match(ADDRESS)?.map(trimmed) ?? [];
}

/** Words after an address are its tags, as in the lists that changedetection.io takes. */
function entriesInLine(line: string): Entry[] {
  const urls = addressesIn(line);
  const [first, ...rest] = line.trim().split(/\s+/);
  const tags = urls.length === 1 && first === urls[0] && /^[\p{L}\p{N}]/u.test(rest[0] ?? "") ? rest.join(" ") : "";
  return urls.map((url) => ({ url, tags: tags.split(",") }));
}

/** The entries of each row. Undefined if it is no table, and so its commas and semicolons belong to the addresses. */
async function entriesInTable(text: string): Promise<{ row: string; entries: Entry[] }[] | undefined> {
  const { records, hasOpenQuote } = await readCsv(text);
  const hasAddress = (cells: string[]): boolean => cells.some((cell) => addressesIn(cell).length > 0);
  const start = records.findIndex((cells) => !hasAddress(cells) && cells.some((cell) => COLUMNS.url.test(cell.trim())));
  const header = records[start] ?? [];
  const rows = records.slice(start + 1);
  const listed = rows.filter(hasAddress);
  const hasOtherColumns =
    listed.every((cells) => cells.length > 1 && !cells.some((cell) => /^https?:\S+ +\S/.test(cell))) &&
    listed.some((cells) => cells.some((cell) => /^$|^[\p{L}\s]+$|\s/u.test(cell) && !hasAddress([cell])));
  if (header.length < 2 && !hasOtherColumns) return undefined;
  if (hasOpenQuote)
    throw new Refusal("The list has a quotation mark that is never closed, so some rows cannot be read.");
  const [url, title, tags] = Object.values(COLUMNS).map((name) => header.findIndex((cell) => name.test(cell.trim())));
  return rows.map((cells) => {
    if (header.length > 1 && cells.slice(header.length).some((cell) => cell.trim())) {
      throw new Refusal(
        "A row of the list has more cells than its header. Put a cell that holds a comma in quotation marks.",
      );
    }
    const urls = addressesIn(
      cells[url!] ??
        (cells.filter((cell) => cell.includes("://")).join(" ") || cells.find((cell) => hasAddress([cell])) || ""),
    );
    const entries = urls.map((url) => ({ url, title: cells[title!], tags: cells[tags!]?.split(/[,;|]/) }));
    return { row: cells.join(""), entries };
  });
}

/** Addresses, one a line or in a table with titles and tags. */
export async function readList(text: string): Promise<Drafts> {
  const lines = text.split(/\r\n?|\n/).map((line) => (/^\s*#/.test(line) ? "" : line));
  const table = await entriesInTable(lines.join("\n"));
  const rows = table ?? lines.map((row) => ({ row, entries: entriesInLine(row) }));
  const drafts = new Map<string, Draft>();
  for (const { url, title, tags } of rows.flatMap(({ entries }) => entries)) {
    if (!drafts.has(url)) drafts.set(url, { kind: "watch", url, title, settings: { tags }, notes: [] });
  }
  const empty = rows.flatMap(({ row, entries }, at) =>
    entries.length === 0 && /[\p{L}\p{N}]/u.test(row) ? at + 1 : [],
  );
  const named = empty.slice(0, LINES_NAMED).join(", ") + (empty.length > LINES_NAMED ? " and more" : "");
  const notes = empty.length > 0 ? [`No web address is in ${table ? "row" : "line"} ${named}.`] : [];
  return { drafts: [...drafts.values()], notes };
}
