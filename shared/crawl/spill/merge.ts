import type { Platform } from "../../ports/platform.ts";
import { compareKeys, type Key, RunWriter, readSection, type SortedRun, WIDTH } from "./sorted-run.ts";

/** A value of 0 takes the key away. */
export type Entry = readonly [...Key, value: number];

/** A run joins a merge if it is at most this many times the newer ones together, which keeps to six runs or so. */
const RATIO = 2;
/** In entries. A merge of this size takes a few seconds, and must fit in a turn. */
const LARGEST_MERGE = 16_000_000;

interface Cursor {
  words: Uint32Array;
  at: number;
  unread: SortedRun;
}

const sizeOf = (run: SortedRun): number => run.reduce((sum, { entries }) => sum + entries, 0);

/** `cursors` are oldest first, and the newest value of a key stands. */
async function merge(platform: Platform, cursors: Cursor[], writer: RunWriter, keepsZeros: boolean): Promise<void> {
  for (;;) {
    let least: Cursor | undefined;
    for (const cursor of cursors) {
      if (cursor.at === cursor.words.length) {
        if (cursor.unread.length === 0) continue;
        [cursor.words, cursor.at] = [await readSection(platform, cursor.unread.shift()!), 0];
      }
      const order = least ? compareKeys(cursor.words, cursor.at, least.words, least.at) : -1;
      if (order === 0) least!.at += WIDTH;
      if (order <= 0) least = cursor;
    }
    if (!least) return writer.flush();
    if ((keepsZeros || least.words[least.at + 3] !== 0) && writer.add(least.words, least.at)) await writer.flush();
    least.at += WIDTH;
  }
}

/** Writes entries with different keys as a new run, merged with the latest ones. Runs are oldest first. */
export async function addRun(
  platform: Platform,
  folder: string,
  runs: SortedRun[],
  entries: Entry[],
): Promise<SortedRun[]> {
  let [kept, size] = [runs.length, entries.length];
  while (kept > 0 && sizeOf(runs[kept - 1]!) <= Math.min(RATIO * size, LARGEST_MERGE - size))
    size += sizeOf(runs[--kept]!);
  const words = new Uint32Array(entries.length * WIDTH);
  entries.sort((a, b) => compareKeys(a, 0, b, 0)).forEach((entry, at) => void words.set(entry, at * WIDTH));
  const older = runs.slice(kept).map((run): Cursor => ({ words: new Uint32Array(), at: 0, unread: [...run] }));
  const writer = new RunWriter(platform, folder);
  await merge(platform, [...older, { words, at: 0, unread: [] }], writer, kept > 0);
  return [...runs.slice(0, kept), writer.run].filter((run) => run.length > 0);
}
