import { deleteRange } from "../ports/records.ts";
import type { Background } from "../work/background.ts";
import { removeTask } from "../work/task.ts";
import { analysePage } from "./analyse.ts";
import { journalPartition } from "./journal.ts";
import { runKey } from "./run.ts";
import { laneTask } from "./task.ts";

export const background: Background = {
  tasks: [laneTask],
  steps: [analysePage],
  async purgeTopic(platform, topicId) {
    await platform.table.delete([runKey(topicId)]);
    await removeTask(platform, laneTask, topicId);
    await deleteRange(platform.table, journalPartition(topicId));
  },
};
