import type { Platform } from "../ports/platform.ts";
import type { Message } from "../ports/queue.ts";
import { jobTask } from "../work/job.ts";
import { type Outcome, runTask } from "../work/run.ts";
import type { Task } from "../work/task.ts";
import { upgradeTask } from "./format.ts";
import { purgeTask, sweepTask } from "./housekeeping.ts";
import { handlersOf } from "./registry.ts";

const OWN_TASKS: Task<unknown, unknown>[] = [
  jobTask(async (name) => (await handlersOf(name)).jobs?.find((job) => job.name === name)),
  purgeTask,
  sweepTask,
  upgradeTask,
];

/** Runs the turn that a message stands for. Every queue consumer ends here. */
export async function dispatch(platform: Platform, message: Message): Promise<Outcome> {
  const named = ({ kind }: Task<unknown, unknown>): boolean => kind === message.kind;
  const task = OWN_TASKS.find(named) ?? (await handlersOf(message.kind)).tasks?.find(named);
  if (!task) throw new Error(`This version of Vortal has no task named ${message.kind}. Upgrade every node.`);
  return runTask(platform, task, message);
}
