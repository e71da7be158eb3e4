import { rowOf } from "../index/document-number.ts";
import type { Platform } from "../ports/platform.ts";
import { publicIdOf } from "../search/file-names.ts";
import { openSnapshot } from "../search/open.ts";
import type { Topic } from "../topic/definition.ts";

export interface NewPages {
  /** How many can be found in all. */
  pages: number;
  /** How many of them were first stored since the time. */
  newPages: number;
  newest: { id: string; url: string | null; title: string; storedAt: number }[];
}

const LISTED = 5;

/** Takes one pass over a column that a search holds in memory anyway, and reads only the pages that it lists. */
export async function newPagesOf(
  platform: Platform,
  topic: Topic,
  since: number,
  hidesPaths: boolean,
): Promise<NewPages> {
  const index = await openSnapshot(platform, topic);
  const storedAt = (document: number): number => index.columnsOf(document).storedAt[rowOf(document)]!;
  const fresh = index.everyDocument().filter((document) => storedAt(document) > since);
  const latest: number[] = [];
  // Later rows are mostly newer, so from the end few displace another.
  for (const document of fresh.reverse()) {
    if (latest.length === LISTED && storedAt(document) <= storedAt(latest.at(-1)!)) continue;
    latest.push(document);
    latest.sort((a, b) => storedAt(b) - storedAt(a)).splice(LISTED);
  }
  const newest = latest.map(async (document) => {
    const stored = await index.stored(document);
    const { id, url = null, title } = stored;
    return { id: hidesPaths ? publicIdOf(stored) : id, url, title, storedAt: stored.storedAt };
  });
  return { pages: index.size, newPages: fresh.length, newest: await Promise.all(newest) };
}
