import { setTimeout as sleep } from "node:timers/promises";
import { dispatch } from "../../shared/jobs/dispatch.ts";
import { tick } from "../../shared/jobs/tick.ts";
import type { Mail } from "../../shared/ports/mailer.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import type { Message } from "../../shared/ports/queue.ts";
import { decode, encode, updateRecord } from "../../shared/ports/records.ts";
import type { Key } from "../../shared/ports/table.ts";
import { mixBits } from "../../shared/text/hash.ts";
import type { TaskRecord } from "../../shared/work/task.ts";

/** How often each thing goes wrong. */
export const FAULTS = {
  dropped: 0.15,
  repeated: 0.15,
  throttled: 0.05,
  refused: 0.015,
  unacknowledged: 0.015,
  expired: 0.01,
  unsent: 0.3,
};
export const NO_FAULTS = Object.fromEntries(Object.keys(FAULTS).map((fault) => [fault, 0])) as typeof FAULTS;

class InjectedFault extends Error {}

/**
 * Two workers on one real store, behind a queue that drops, repeats and reorders. The seed fixes the sequence of
 * faults, though real sockets still vary which call meets each. The clock skips ahead whenever all is idle.
 */
export function unreliableWorkers(base: Platform, seed: number, rates: typeof FAULTS) {
  let [draws, skipped] = [seed * 1_000_003, 0];
  const random = () => (mixBits(++draws) >>> 0) / 2 ** 32;
  const met = { ...NO_FAULTS };
  const happens = (fault: keyof typeof FAULTS) => random() < rates[fault] && ++met[fault] > 0;
  const now = () => Date.now() + skipped;
  const messages: Message[] = [];
  const running = new Map<Promise<unknown>, Key>();
  const mails: Mail[] = [];
  const unexpected: string[] = [];

  async function expireLease() {
    const key = [...running.values()][Math.floor(random() * running.size)];
    if (!key) return;
    await updateRecord<TaskRecord>(base.table, key, (task) =>
      task?.lease ? { ...task, lease: { ...task.lease, until: now() } } : task,
    );
    // Another worker gets the message at once, while the first is still in mid-turn.
    await tick(calm, now());
  }

  const flaky = <Port extends object>(port: Port) =>
    new Proxy(port, {
      get: (_, method) =>
        method === "list"
          ? port[method].bind(port)
          : async (...args: unknown[]) => {
              if (happens("expired")) await expireLease();
              if (happens("throttled")) await sleep(random() * 10);
              if (happens("refused")) throw new InjectedFault("injected: refused");
              const result = await port[method](...args);
              if (happens("unacknowledged")) throw new InjectedFault("injected: the answer was lost");
              return result;
            },
    });

  const queue = {
    async send(sent: Message[]) {
      for (const message of sent.filter(() => !happens("dropped")))
        messages.push(...(happens("repeated") ? [message, decode<Message>(encode(message))] : [message]));
    },
  };
  const mailer = {
    kind: "ses" as const,
    async send(mail: Mail) {
      if (happens("unsent")) throw new InjectedFault("injected: mail server down");
      return String(mails.push(mail));
    },
  };
  const log = (level: string, message: string) =>
    void (level === "error" && !message.includes("injected") && unexpected.push(message));
  const platformOf = (id: string): Platform => ({
    ...base,
    queue,
    mailer,
    log,
    now,
    process: { ...base.process, id, hasEnded: () => false },
  });
  const calm = platformOf("user");
  const workers = ["one", "two"].map((id) => ({
    ...platformOf(id),
    table: flaky(base.table),
    blobs: flaky(base.blobs),
  }));

  function startOne() {
    const due = messages.filter(({ at }) => at <= now());
    const message = due[Math.floor(random() * due.length)];
    if (!message || running.size >= 4) return false;
    messages.splice(messages.indexOf(message), 1);
    const turn = dispatch(workers[Math.floor(random() * 2)], message)
      .catch((error) => error instanceof InjectedFault || unexpected.push(error.stack))
      .finally(() => running.delete(turn));
    running.set(turn, { pk: `task/${message.kind}`, sk: message.id });
    return true;
  }

  async function runUntil(done: () => Promise<boolean> | boolean) {
    for (let idle = 0; ; ) {
      if (startOne()) continue;
      if (running.size > 0) await Promise.race(running.keys());
      else if (await done()) return;
      else if (++idle > 2000) throw new Error(`seed ${seed} never finished`);
      else {
        skipped += 20_000;
        await tick(calm, now());
      }
    }
  }

  return { platform: calm, now, mails, met, unexpected, runUntil };
}
