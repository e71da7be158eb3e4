import type { Platform } from "../ports/platform.ts";
import type { Message } from "../ports/queue.ts";
import { decode, entryOf, newId, scanItems, sortable, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { MINUTE } from "../text/duration.ts";
import { type Due, readTask, type TaskKind, type TaskRecord, taskKey } from "./task.ts";

/*
 * The due list orders tasks by time, so that the tick never scans them all. A task's record is written first and
 * names its entry by ticket; an entry that the record does not name is therefore stale for good.
 */
const DUE_LIST = "due";

/** What is due later than this is left for a later tick to send. */
export const SEND_AHEAD_MS = MINUTE;

const keyOf = ({ at, ticket }: Due): Key => ({ pk: DUE_LIST, sk: `${sortable(at)}/${ticket}` });

export const dueAt = (at: number): Due => ({ at: Math.ceil(at), ticket: newId() });

/** Lists `next` in place of `previous`, in an order that never leaves the task unlisted. */
export async function relist(
  platform: Platform,
  { kind, queue }: TaskKind,
  id: string,
  next: Due | undefined,
  previous: (Due | undefined)[],
): Promise<void> {
  const message: Message | undefined = next && { queue, kind, id, ...next };
  if (message) await platform.table.put([entryOf(keyOf(message), message)]);
  const stale = previous.filter((due): due is Due => due !== undefined && due.ticket !== next?.ticket);
  if (stale.length > 0) await platform.table.delete(stale.map(keyOf));
  if (message && message.at <= platform.now() + SEND_AHEAD_MS) await platform.queue.send([message]);
}

/** Makes a task run no later than `at`. If it is running now, it runs once more afterwards. */
export async function wake(platform: Platform, task: TaskKind, id: string, at = platform.now()): Promise<void> {
  let previous: Due | undefined;
  const record = await updateRecord<TaskRecord, TaskRecord>(platform.table, taskKey(task, id), (current) => {
    previous = current?.due;
    return current?.due && current.due.at <= at ? current : { ...current, due: dueAt(at) };
  });
  await relist(platform, task, id, record.due, [previous]);
}

/** Forgets a task. A turn under way can no longer commit. */
export async function removeTask(platform: Platform, task: TaskKind, id: string): Promise<void> {
  const record = await readTask(platform, task, id);
  await platform.table.delete([taskKey(task, id)]);
  await relist(platform, task, id, undefined, [record?.due, record?.lease?.due]);
}

/** Sends a message for every entry due by `until`: those coming up, and those whose message or worker was lost. */
export async function sendDue(platform: Platform, until: number): Promise<number> {
  const messages: Message[] = [];
  for await (const item of scanItems(platform.table, DUE_LIST, { before: sortable(until + 1) })) {
    messages.push(decode(item.value));
  }
  if (messages.length > 0) await platform.queue.send(messages);
  return messages.length;
}
