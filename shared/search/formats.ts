import { type AtomEntry, writeAtom } from "../text/atom.ts";
import type { Cell } from "../text/csv.ts";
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

export interface Feed {
  title: string;
  /** The feed's own address. */
  url: string;
  hits: Hit[];
}

const entryOf = (hit: Hit): AtomEntry => ({
  id: hit.url ?? `urn:vortal:${encodeURIComponent(Buffer.from(hit.id).toString())}`,
  title: hit.title || hit.id,
  link: hit.url ? (hit.section?.url ?? hit.url) : undefined,
  published: hit.published ? `${hit.published}T00:00:00Z` : undefined,
  updatedAt: hit.storedAt,
  content: { text: hit.summary ?? hit.snippet },
});

export const atomOf = ({ title, url, hits }: Feed): string =>
  writeAtom({ id: url, title, url, entries: hits.map(entryOf) });
