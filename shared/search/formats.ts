import type { Cell } from "../text/csv.ts";
import { printable } from "../text/escape.ts";
import type { Hit } from "./results.ts";

/** Hits from all topics also name theirs. */
export function rowsOf(hits: (Hit & { topic?: string })[]): Cell[][] {
  const columns = [
    "id",
    "url",
    "title",
    "snippet",
    "published",
    "type",
    "score",
    ...(hits[0]?.topic ? ["topic" as const] : []),
  ] as const;
  return [[...columns], ...hits.map((hit) => columns.map((column) => hit[column]))];
}

/** Also drops the characters that XML cannot hold. */
const escaped = (text: string): string =>
  printable(text)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "")
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;

export interface Feed {
  title: string;
  /** The feed's own address. */
  url: string;
  hits: Hit[];
}

/** Not by feedsmith, which pads an id that holds "&" with white space. Atom forbids that. */
export function atomOf({ title, url, hits }: Feed): string {
  const time = (at: number): string => new Date(at).toISOString();
  const entryOf = (hit: Hit): string[] => [
    "<entry>",
    element("id", hit.url ?? `urn:vortal:${encodeURIComponent(Buffer.from(hit.id).toString())}`),
    element("title", hit.title || hit.id),
    hit.url ? `<link href="${escaped(hit.section?.url ?? hit.url)}"/>` : "",
    hit.published ? element("published", `${hit.published}T00:00:00Z`) : "",
    element("updated", time(hit.storedAt)),
    element("content", hit.summary ?? hit.snippet),
    "</entry>\n",
  ];
  return [
    '<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom">',
    element("id", url),
    element("title", title),
    `<link rel="self" href="${escaped(url)}"/>`,
    `<author>${element("name", "Vortal")}</author>`,
    element("updated", time(Math.max(0, ...hits.map(({ storedAt }) => storedAt)))),
    "\n",
    ...hits.flatMap(entryOf),
    "</feed>\n",
  ].join("");
}
