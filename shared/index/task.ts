import { requireBlob } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { MINUTE } from "../text/duration.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { wake } from "../work/due.ts";
import { runHere } from "../work/run.ts";
import type { Task, Turn } from "../work/task.ts";
import { amend } from "./amend.ts";
import type { Batch } from "./batch.ts";
import { type Built, buildSegment } from "./build.ts";
import { nextBuilds, type Waiting } from "./build-policy.ts";
import { inboxPartition, isVectorsBlob } from "./keys.ts";
import { BACKFILL, blobsOf, EMPTY_MANIFEST, INDEX, type Manifest, type SegmentInfo } from "./manifest.ts";
import { mergeSegments } from "./merge.ts";
import { chooseMerge } from "./merge-policy.ts";
import { isBehind } from "./reader.ts";
import { deleteIndexBlob, loadSegment, saveSegment } from "./segment-store.ts";

/** Each effect is the sort key of an inbox item that has been applied. */
type IndexTurn = Turn<Manifest, string>;

/** Longer than any search takes. */
const RETIRED_KEPT_MS = 2 * MINUTE;

function withSegments(manifest: Manifest, segments: SegmentInfo[], now: number): Manifest {
  const live = segments.filter((segment) => segment.live > 0);
  const kept = new Set(blobsOf(live));
  const dropped = blobsOf(manifest.segments).filter((blob) => !kept.has(blob));
  return { ...manifest, segments: live, retired: [...manifest.retired, ...dropped.map((blob) => ({ blob, at: now }))] };
}

/** Leaves out the batches that were applied before, and notes the rest in `applied`. */
async function build(platform: Platform, taken: Waiting[], applied: Manifest["applied"]): Promise<Built> {
  const batches: Batch[] = [];
  for (const { batch, from } of taken) {
    if (from && from.sequence <= (applied[from.source] ?? -1)) continue;
    if (from) applied[from.source] = from.sequence;
    batches.push(batch);
  }
  const loaded = await mapConcurrently(batches, 16, async (batch) => ({
    batch,
    bytes: await requireBlob(platform.blobs, batch.blob),
  }));
  return platform.compute(buildSegment, loaded);
}

/** The segments after a build: the older ones amended, then its own. */
export async function withBuilt(
  platform: Platform,
  topicId: string,
  older: SegmentInfo[],
  { segment, changes }: Built,
): Promise<SegmentInfo[]> {
  const segments = await mapConcurrently(older, 8, (info) => amend(platform, topicId, info, changes));
  return segment.columns.key.length > 0 ? [...segments, await saveSegment(platform, topicId, segment)] : segments;
}

/** Builds a segment from each group, side by side, and commits them together. */
async function apply(turn: IndexTurn, platform: Platform, groups: Waiting[][]): Promise<void> {
  const manifest = turn.state ?? EMPTY_MANIFEST;
  const applied = { ...manifest.applied };
  let { segments } = manifest;
  for (const built of await Promise.all(groups.map((taken) => build(platform, taken, applied)))) {
    segments = await withBuilt(platform, turn.id, segments, built);
  }
  await turn.commit(
    withSegments({ ...manifest, applied }, segments, platform.now()),
    groups.flat().map(({ sk }) => sk),
  );
}

/** Only this task amends segments, so no delete can come between reading a merge's inputs and committing it. */
async function mergeOnce(turn: IndexTurn, platform: Platform): Promise<boolean> {
  const manifest = turn.state ?? EMPTY_MANIFEST;
  const chosen = chooseMerge(manifest.segments);
  if (!chosen) return false;
  const inputs = await Promise.all(chosen.map((info) => loadSegment(platform, info)));
  const merged = await saveSegment(platform, turn.id, await platform.compute(mergeSegments, inputs));
  const others = manifest.segments.filter((info) => !chosen.includes(info));
  await turn.commit(withSegments(manifest, [...others, merged], platform.now()));
  return true;
}

/** Returns when there will be more to delete. */
async function deleteRetired(turn: IndexTurn, platform: Platform): Promise<number | undefined> {
  const manifest = turn.state ?? EMPTY_MANIFEST;
  const expired = manifest.retired.filter(({ at }) => at + RETIRED_KEPT_MS <= platform.now());
  const retired = manifest.retired.filter((entry) => !expired.includes(entry));
  await mapConcurrently(expired, 8, ({ blob }) => deleteIndexBlob(platform, blob));
  if (expired.length > 0) await turn.commit({ ...manifest, retired });
  return retired[0] && retired[0].at + RETIRED_KEPT_MS;
}

/** The only writer of a topic's index. */
export const indexTask: Task<Manifest, string> = {
  ...INDEX,
  async run(turn, platform) {
    for (;;) {
      const { groups, heldUntil } = await nextBuilds(platform, turn.id);
      if (groups.length > 0) await apply(turn, platform, groups);
      if (platform.process.stopping.aborted) return platform.now();
      const merged = await mergeOnce(turn, platform);
      if (groups.length === 0 && !merged) return heldUntil ?? deleteRetired(turn, platform);
      if (platform.now() >= turn.deadline) return platform.now();
    }
  },
  async deliver(applied, platform, topicId) {
    // First, so that whoever sees the inbox empty also sees the work that is left.
    if (await isBehind(platform, topicId, async () => (await platform.model()) !== undefined))
      await wake(platform, BACKFILL, topicId);
    await platform.table.delete(applied.map((sk) => ({ pk: inboxPartition(topicId), sk })));
  },
};

/** Has the only writer commit a change to the segments as they then are. */
export function changeSegments(
  platform: Platform,
  topicId: string,
  change: (segments: SegmentInfo[]) => Promise<SegmentInfo[]>,
): Promise<void> {
  const run = async (turn: IndexTurn): Promise<number | undefined> => {
    const before = turn.state;
    if (!before) return undefined;
    const after = withSegments(before, await change(before.segments), platform.now());
    // A large segment's vectors are rewritten many times as they are made. Retired, they would outweigh it.
    const replaced = after.retired.slice(before.retired.length).filter(({ blob }) => isVectorsBlob(blob));
    await turn.commit({ ...after, retired: after.retired.filter((entry) => !replaced.includes(entry)) });
    await platform.blobs.delete(replaced.map(({ blob }) => blob));
    return platform.now();
  };
  return runHere(platform, { ...indexTask, run }, topicId);
}
