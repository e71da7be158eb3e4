import { deleteRange } from "../ports/records.ts";
import { removeTask } from "../work/due.ts";
import type { Handlers } from "../work/handlers.ts";
import { packingStep } from "./batch.ts";
import { buildSegment } from "./build.ts";
import { inboxPartition, indexFolder } from "./keys.ts";
import { mergeSegments } from "./merge.ts";
import { deleteIndexBlob } from "./segment-store.ts";
import { indexTask } from "./task.ts";
import { upgradeManifests } from "./upgrade.ts";

export const handlers: Handlers = {
  tasks: [indexTask],
  steps: [packingStep, buildSegment, mergeSegments],
  upgrade: upgradeManifests,
  async purgeTopic(platform, topicId) {
    await deleteRange(platform.table, inboxPartition(topicId));
    await removeTask(platform, indexTask, topicId);
    for await (const { key } of platform.blobs.list(indexFolder(topicId))) await deleteIndexBlob(platform, key);
  },
};
