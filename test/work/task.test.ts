import { expect, test } from "vitest";
import type { Message } from "../../shared/ports/queue.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { sendDue, wake } from "../../shared/work/due.ts";
import { LEASE_MS } from "../../shared/work/lease.ts";
import { runTask } from "../../shared/work/run.ts";
import { readTask, type Task } from "../../shared/work/task.ts";
import { startVortal, travel } from "../support/vortal.ts";

/** A task that counts its turns, with the messages in the test's hands. */
function counter(hooks: { during?(): Promise<unknown>; deliver?(): void } = {}) {
  const messages: Message[] = [];
  const delivered: number[] = [];
  const platform = {
    ...startVortal().platform,
    log() {},
    queue: { send: async (sent: Message[]) => void messages.push(...sent) },
  };
  const task: Task<number, number> = {
    kind: "counter",
    queue: "job",
    async run(turn) {
      await hooks.during?.();
      await turn.commit((turn.state ?? 0) + 1, [(turn.state ?? 0) + 1]);
      return undefined;
    },
    async deliver(effects) {
      hooks.deliver?.();
      delivered.push(...effects);
    },
  };
  const count = async () => (await readTask(platform, task, "a"))?.state;
  return { platform, task, messages, delivered, count, run: (message: Message) => runTask(platform, task, message) };
}

test("many wake-ups and repeated messages make one turn, and leave nothing due", async () => {
  const { platform, task, messages, count, run } = counter();
  for (let i = 0; i < 3; i++) await wake(platform, task, "a");

  for (const message of [...messages, ...messages]) await run(message);

  expect(await count()).toBe(1);
  expect(await sendDue(platform, platform.now() + 60 * MINUTE)).toBe(0);
});

test("a task is not run early, and the tick finds it when its message was lost", async () => {
  const { platform, task, messages, count, run } = counter();
  await wake(platform, task, "a", platform.now() + MINUTE / 2);
  expect(await run(messages.pop()!)).toBe("early");

  travel(platform, MINUTE);
  await sendDue(platform, platform.now());
  await run(messages[0]);

  expect(await count()).toBe(1);
});

test("a wake-up during a turn makes one more", async () => {
  const hooks = { during: async () => ((await count()) ? undefined : wake(platform, task, "a")) };
  const { platform, task, messages, count, run } = counter(hooks);
  await wake(platform, task, "a");
  for (const message of messages) await run(message);
  expect(await count()).toBe(2);
});

test("a turn that outlives its lease cannot commit", async () => {
  const outcomes: string[] = [];
  const hooks = {
    async during() {
      hooks.during = async () => {};
      outcomes.push(await run(messages[0]));
      travel(platform, LEASE_MS + 1);
      outcomes.push(await run(messages[0]));
    },
  };
  const { platform, task, messages, delivered, run } = counter(hooks);
  await wake(platform, task, "a");

  outcomes.push(await run(messages[0]));

  expect(outcomes).toEqual(["busy", "ran", "stale"]);
  expect(delivered).toEqual([1]);
});

test("a turn whose machine slept is redone, since the sweep may have taken what it wrote", async () => {
  const hooks: { during?(): Promise<void> } = { during: async () => travel(platform, 40 * MINUTE) };
  const { platform, task, messages, count, run } = counter(hooks);
  await wake(platform, task, "a");
  expect([await run(messages.pop()!), await count()]).toEqual(["failed", undefined]);

  hooks.during = undefined;
  travel(platform, MINUTE);
  expect([await run(messages.pop()!), await count()]).toEqual(["ran", 1]);
});

test("effects that could not be delivered are delivered by the next turn", async () => {
  const hooks = {
    deliver() {
      hooks.deliver = () => {};
      throw new Error("outage");
    },
  };
  const { platform, task, messages, delivered, run } = counter(hooks);
  await wake(platform, task, "a");
  expect(await run(messages[0])).toBe("failed");
  expect(await readTask(platform, task, "a")).toMatchObject({ failing: { reason: "outage" } });

  travel(platform, MINUTE);
  await run(messages[1]);

  expect(delivered).toEqual([1, 2]);
});
