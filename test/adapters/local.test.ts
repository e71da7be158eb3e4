import { spawn } from "node:child_process";
import { once } from "node:events";
import { hostname } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { localProcess } from "../../shared/adapters/node/local-process.ts";
import { LocalQueue } from "../../shared/adapters/node/local-queue.ts";
import { MINUTE } from "../../shared/text/duration.ts";

const { signal } = new AbortController();

test("a killed process has ended although its parent has not noticed", async () => {
  const parent = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  onTestFinished(() => void parent.kill());
  const pid = Number(String((await once(parent.stdout, "data"))[0]));
  const hasEnded = () => localProcess(signal).hasEnded(`${hostname()} ${pid} 1 x`);
  expect(hasEnded()).toBe(false);

  process.kill(pid, "SIGKILL");

  await expect.poll(hasEnded, { timeout: 20_000 }).toBe(true);
});

test("a message that fell due while the machine slept is delivered at the next tick, once", async () => {
  let [now, turns] = [0, 0];
  const handle = async () => {
    turns++;
    return "ran" as const;
  };
  const queue = new LocalQueue(handle, () => now, signal);
  const message = { queue: "job", kind: "any", id: "1", at: MINUTE, ticket: "a" } as const;
  await queue.send([message]);

  now = MINUTE;
  await queue.send([message, message]);

  await expect.poll(() => turns, { timeout: 20_000 }).toBe(1);
});
