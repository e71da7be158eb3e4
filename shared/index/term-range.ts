import { type Entry, joinPostings } from "./join.ts";
import type { Snapshot } from "./snapshot.ts";

/** Each segment's list for every term that starts with `prefix`. */
export async function entriesFrom({ segments }: Snapshot, prefix: string): Promise<Entry[]> {
  const bySegment = segments.map(async (reader, segment) => {
    const first = Math.max(reader.blockOf(prefix), 0);
    const length = reader.blockOf(`${prefix}\uffff`) + 1 - first;
    const blocks = await Promise.all(Array.from({ length }, (_, at) => reader.block(first + at)));
    const { staticRank } = reader.columns;
    const entries: Entry[] = [];
    for (const block of blocks) {
      for (let entry = 0; entry < block.termCount; entry++) {
        if (block.term(entry).startsWith(prefix))
          entries.push({ segment, block, entry, positions: undefined, staticRank });
      }
    }
    return entries;
  });
  return (await Promise.all(bySegment)).flat();
}

export const termOf = ({ block, entry }: Entry): string => block.term(entry);

/** The live documents in any of the lists. */
export function documentsIn(entries: Entry[]): Set<number> {
  const { documents, size } = joinPostings(entries);
  return new Set(documents.subarray(0, size));
}
