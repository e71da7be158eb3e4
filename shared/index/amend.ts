import type { Platform } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { cached } from "./cache.ts";
import { DELETED } from "./columns.ts";
import { staticRankBlob } from "./keys.ts";
import type { SegmentInfo } from "./manifest.ts";
import { pack } from "./packing.ts";
import { SegmentReader } from "./segment-reader.ts";
import { loadHead } from "./segment-store.ts";

/** Every build needs the keys of every segment. They are kept without the other columns, which take six times as much. */
const keysOf = (platform: Platform, info: SegmentInfo): Promise<Float64Array> =>
  cached(platform, `${info.blob} keys`, async () => {
    const keys = (await loadHead(platform, info)).columns.key.slice();
    return [keys, keys.byteLength];
  });

/** Most keys are ruled out by their last bits alone. */
function rowsAmong(keys: Float64Array, changes: Map<number, number>): number[] {
  const endings = new Uint8Array(1 << 16);
  for (const key of changes.keys()) endings[key & 0xffff] = 1;
  const rows: number[] = [];
  for (let row = 0; row < keys.length; row++)
    if (endings[keys[row]! & 0xffff] && changes.has(keys[row]!)) rows.push(row);
  return rows;
}

/** Gives the segment's documents the static ranks that `changes` has for their keys. */
export async function amend(
  platform: Platform,
  topicId: string,
  info: SegmentInfo,
  changes: Map<number, number>,
): Promise<SegmentInfo> {
  const rows = rowsAmong(await keysOf(platform, info), changes);
  if (rows.length === 0) return info;
  const { columns } = await SegmentReader.open(platform, info);
  let staticRank: Uint8Array | undefined;
  let live = info.live;
  for (const row of rows) {
    const changed = changes.get(columns.key[row]!)!;
    if (changed === columns.staticRank[row] || columns.staticRank[row] === DELETED) continue;
    staticRank ??= Uint8Array.from(columns.staticRank);
    staticRank[row] = changed;
    if (changed === DELETED) live--;
  }
  if (!staticRank || live === 0) return { ...info, live };
  const blob = staticRankBlob(topicId, newId());
  await platform.blobs.put(blob, pack(staticRank));
  return { ...info, live, ranks: blob };
}
