import { rowOf } from "../index/document-number.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { PAGE_TYPES } from "../page/page.ts";
import type { Counts, Results } from "./results.ts";

const MOST_SITES = 20;

/** The matches in one topic. */
export interface Matched {
  index: Snapshot;
  documents: Iterable<number>;
}

export const mostFirst = (counts: Counts): Counts =>
  counts.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));

function tally(matched: Matched[], nameOf: (index: Snapshot, document: number) => string): Counts {
  const counts = new Map<string, number>();
  for (const { index, documents } of matched) {
    for (const document of documents) {
      const name = nameOf(index, document);
      if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return mostFirst(Array.from(counts, ([name, count]) => ({ name, count })));
}

export function countsOf(matched: Matched[]): Pick<Results, "types" | "sites" | "languages"> {
  return {
    types: tally(matched, (index, document) => PAGE_TYPES[index.columnsOf(document).type[rowOf(document)]!]!),
    sites: tally(matched, (index, document) => index.siteOf(document)).slice(0, MOST_SITES),
    languages: tally(matched, (index, document) => index.languageOf(document)),
  };
}
