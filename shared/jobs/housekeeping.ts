import { deleteFolder } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { DAY } from "../text/duration.ts";
import type { Topic } from "../topic/definition.ts";
import { findTopic, unlistTopic } from "../topic/store.ts";
import { wake } from "../work/due.ts";
import { LEASE_MS } from "../work/lease.ts";
import { runHere } from "../work/run.ts";
import { readTask, type Task } from "../work/task.ts";
import { allHandlers } from "./registry.ts";

/** Frees a removed topic's data. It does so twice, since a turn that was under way may still have written more. */
export const purgeTask: Task<{ againAt: number }> = {
  kind: "purge",
  queue: "job",
  async run(turn, platform) {
    const [topicId, name] = turn.id.split("/") as [string, string];
    const topic = await findTopic(platform, name);
    if (topic?.id === topicId) await unlistTopic(platform, topic);
    for (const handlers of await allHandlers()) await handlers.purgeTopic?.(platform, topicId);
    await deleteFolder(platform.blobs, `topics/${topicId}/`);
    const againAt = turn.state?.againAt ?? platform.now() + LEASE_MS;
    const finished = againAt <= platform.now();
    await turn.commit(finished ? undefined : { againAt });
    return finished ? undefined : againAt;
  },
};

export async function removeTopic(platform: Platform, topic: Topic): Promise<void> {
  await wake(platform, purgeTask, `${topic.id}/${topic.name}`);
  await unlistTopic(platform, topic);
}

export const sweepTask: Task<never> = {
  kind: "sweep",
  queue: "job",
  async run(_, platform) {
    for (const handlers of await allHandlers()) await handlers.sweep?.(platform);
    return platform.now() + DAY;
  },
};

/** When the next sweep is due. The first is scheduled here. */
export async function nextSweep(platform: Platform): Promise<number> {
  const record = await readTask(platform, sweepTask, "all");
  if (record) return record.due?.at ?? Infinity;
  await wake(platform, sweepTask, "all", platform.now() + DAY);
  return platform.now() + DAY;
}

/** For a store that only commands ever open, where no tick will come. */
export async function sweepIfDue(platform: Platform): Promise<void> {
  if ((await nextSweep(platform)) <= platform.now()) await runHere(platform, sweepTask, "all");
}
