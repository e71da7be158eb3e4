import { deleteRange } from "../ports/records.ts";
import { removeTask, wake } from "../work/due.ts";
import type { Handlers } from "../work/handlers.ts";
import { listTasks } from "../work/task.ts";
import { backfillTask } from "./backfill.ts";
import { inboxPartition, indexFolder } from "./keys.ts";
import { deleteIndexBlob } from "./segment-store.ts";
import { indexTask } from "./task.ts";
import { upgradeManifests } from "./upgrade.ts";

export const handlers: Handlers = {
  tasks: [indexTask, backfillTask],
  upgrade: upgradeManifests,
  // The model may have come or changed since the pages were indexed.
  async sweep(platform) {
    for (const topicId of (await listTasks(platform, indexTask)).keys()) await wake(platform, backfillTask, topicId);
  },
  async purgeTopic(platform, topicId) {
    await deleteRange(platform.table, inboxPartition(topicId));
    await removeTask(platform, backfillTask, topicId);
    await removeTask(platform, indexTask, topicId);
    for await (const { key } of platform.blobs.list(indexFolder(topicId))) await deleteIndexBlob(platform, key);
  },
};
