import { rowOf } from "../index/join.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { PAGE_TYPES } from "../page/page.ts";
import type { Counts } from "./results.ts";

const MOST_SITES = 20;

function tally(documents: Iterable<number>, nameOf: (document: number) => string): Counts {
  const counts = new Map<string, number>();
  for (const document of documents) {
    const name = nameOf(document);
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return Array.from(counts, ([name, count]) => ({ name, count })).sort(
    (a, b) => b.count - a.count || (a.name < b.name ? -1 : 1),
  );
}

export function countsOf(index: Snapshot, documents: Iterable<number>): { types: Counts; sites: Counts } {
  return {
    types: tally(documents, (document) => PAGE_TYPES[index.columnsOf(document).type[rowOf(document)]!]!),
    sites: tally(documents, (document) => index.siteOf(document)).slice(0, MOST_SITES),
  };
}
