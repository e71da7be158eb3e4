import { availableParallelism } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { ThreadPool } from "../../shared/adapters/node/thread-pool.ts";
import type { Step } from "../../shared/ports/platform.ts";

/** Takes the time and memory that it is told to, without ever yielding. */
const SCRIPT = `import { parentPort, threadId } from "node:worker_threads";
parentPort.on("message", ({ input: { ms = 0, megabytes = 0, name, runs }, withdrawn }) => {
  if (Atomics.load(withdrawn, 0)) return parentPort.postMessage({ output: undefined });
  if (runs) Atomics.add(runs, 0, 1);
  const [held, end] = [[], Date.now() + ms];
  const wait = (time) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, time);
  while (held.length * 8 < megabytes) held.push(Buffer.alloc(8 << 20, 1)), wait(20);
  wait(end - Date.now());
  parentPort.postMessage({ output: name ?? threadId });
});`;

function startPool(seconds: number) {
  const pool = new ThreadPool(new URL(`data:text/javascript,${encodeURIComponent(SCRIPT)}`), {
    limits: { seconds, megabytes: 150 },
  });
  onTestFinished(() => pool.close());
  return (input: object, step = {}) => pool.compute({ name: "work", ...step } as Step<object, string>, input);
}

test("steps that never end are refused alone, and those queued behind them do not wait", async () => {
  const run = startPool(4);
  const ended: string[] = [];
  const endless = [1, 2].map(() => run({ ms: 1e9 }).catch((error) => ended.push(error.message)));
  const names = Array.from({ length: 40 }, (_, at) => `page ${at}`);

  expect(await Promise.all(names.map((name) => run({ name })))).toEqual(names);
  expect(ended).toEqual([]);
  await Promise.all(endless);
  expect(ended).toEqual(Array(2).fill("it takes more than 4 seconds to read"));
  expect(await run({ name: "later" })).toBe("later");
});

test("of two slow steps, the one that takes the memory is refused", async () => {
  const run = startPool(60);
  const [modest, greedy] = await Promise.allSettled([run({ ms: 3000, name: "modest" }), run({ megabytes: 4000 })]);
  expect(modest).toMatchObject({ value: "modest" });
  expect(greedy).toMatchObject({ reason: { kind: "too-large", message: expect.stringContaining("150 MB") } });
});

test("a step that grows with the store has no limits", async () => {
  expect(await startPool(1)({ ms: 2000, megabytes: 300, name: "merged" }, { unlimited: true })).toBe("merged");
});

test("slow builds that queue behind each other start no more threads", async () => {
  const run = startPool(60);
  const cores = availableParallelism();
  const builds = Array.from({ length: 2 * cores }, () => run({ ms: 1200 }, { unlimited: true }));
  expect(new Set(await Promise.all(builds)).size).toBe(cores);
});

test("a step that is moved from behind a slow one is done only once", async () => {
  const run = startPool(60);
  const runs = new Int32Array(new SharedArrayBuffer(4));
  const slow = Array.from({ length: availableParallelism() }, () => run({ ms: 2000 }));
  await Promise.all([...slow, run({ runs })]);
  await Promise.all(slow.map(() => run({})));
  expect(runs[0]).toBe(1);
});

test("a thread that runs native code is never ended during a step, not even to close", async () => {
  const options = { limits: { seconds: 0.1, megabytes: 150 }, isNative: true };
  const pool = new ThreadPool(new URL(`data:text/javascript,${encodeURIComponent(SCRIPT)}`), options);
  const slow = pool.compute({ name: "work" } as Step<object, string>, { ms: 500, name: "embedded" });
  await pool.close();
  expect(await slow).toBe("embedded");
});
