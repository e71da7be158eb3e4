import { deleteRange } from "../ports/records.ts";
import { listTopics } from "../topic/store.ts";
import { removeTask } from "../work/due.ts";
import type { Handlers } from "../work/handlers.ts";
import { backup } from "./backup.ts";
import { refreshTask } from "./control.ts";
import { explainJob } from "./explain.ts";
import { exchangePartition, journalPartition, laneId, runKey } from "./keys.ts";
import { readLanes } from "./lane/state.ts";
import { reviewJob } from "./review.ts";
import { laneTask } from "./session/task.ts";
import { sweepAgainTask, sweepCrawl } from "./sweep.ts";
import { trialJob } from "./trial.ts";
import { upgrade } from "./upgrade.ts";

export const handlers: Handlers = {
  tasks: [laneTask, refreshTask, sweepAgainTask],
  jobs: [explainJob, reviewJob, trialJob],
  backup,
  upgrade,
  async purgeTopic(platform, topicId) {
    await platform.table.delete([runKey(topicId)]);
    await removeTask(platform, refreshTask, topicId);
    // Lane 0 goes last, since it is what tells of the others.
    const lanes = [...(await readLanes(platform, topicId)).keys()].reverse();
    for (const lane of lanes) await removeTask(platform, laneTask, laneId(topicId, lane));
    await deleteRange(platform.table, journalPartition(topicId));
    await deleteRange(platform.table, exchangePartition(topicId));
  },
  async sweep(platform) {
    for (const topic of await listTopics(platform)) await sweepCrawl(platform, topic);
  },
};
