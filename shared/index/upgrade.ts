import type { Platform } from "../ports/platform.ts";
import { updateRecord } from "../ports/records.ts";
import { wake } from "../work/due.ts";
import { listTasks, type TaskRecord, taskKey } from "../work/task.ts";
import { BACKFILL, INDEX, type Manifest, type SegmentInfo } from "./manifest.ts";

/** Format 1 has another name for a segment's blob of static ranks. */
const upgradeSegment = ({ standing, ...info }: SegmentInfo & { standing?: string }): SegmentInfo => ({
  ranks: standing,
  ...info,
});

export async function upgradeManifests(platform: Platform): Promise<void> {
  for (const id of (await listTasks(platform, INDEX)).keys()) {
    await updateRecord<TaskRecord<Manifest>>(platform.table, taskKey(INDEX, id), (record) =>
      record?.state
        ? { ...record, state: { ...record.state, segments: record.state.segments.map(upgradeSegment) } }
        : record,
    );
    await wake(platform, BACKFILL, id);
  }
}
