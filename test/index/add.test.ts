import { expect, test } from "vitest";
import { readingAhead } from "../../cli/sources.ts";
import { isCaughtUp } from "../../shared/index/inbox.ts";
import { openIndex } from "../../shared/index/reader.ts";
import { indexTask } from "../../shared/index/task.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { addJob } from "../../shared/topic/add.ts";
import { ensureTopic } from "../../shared/topic/store.ts";
import { startJob } from "../../shared/work/job.ts";
import { runNow } from "../../shared/work/run.ts";
import { collect, searchFor, startVortal, travel } from "../support/vortal.ts";

async function adding() {
  const { platform, api } = startVortal();
  const { id } = await ensureTopic(platform, "t");
  const add = async (text: string, more: boolean) => {
    const sources = [{ kind: "record" as const, id: "a", title: "", text }];
    await collect(api.results(await startJob(platform, addJob, { topic: "t", sources, more })));
  };
  return { platform, id, add, total: async (q: string) => (await searchFor(api, "t", q)).total };
}

test("batches that say more follow are built with the last, and the latest record wins though the clock stands", async () => {
  const { platform, id, add, total } = await adding();
  const now = platform.now();
  platform.now = () => now;
  for (const text of ["oil", "gas", "coal", "peat"]) await add(text, true);
  await runNow(platform, indexTask, id);
  expect(await openIndex(platform, id)).toHaveLength(0);
  await add("wind", false);
  expect([await total("wind"), await total("oil gas coal peat")]).toEqual([1, 0]);
});

test("a batch is indexed in time even if the promised one never comes", async () => {
  const { platform, id, add, total } = await adding();
  await add("oil", true);
  expect(await isCaughtUp(platform, id)).toBe(false);
  travel(platform, MINUTE);
  await runNow(platform, indexTask, id);
  expect(await total("oil")).toBe(1);
});

test("the batch before a fault in the input is the last, so that all that was sent can be found", async () => {
  async function* batches() {
    yield* [[], []];
    throw new Error("line 3");
  }
  const mores: boolean[] = [];
  const read = async () => {
    for await (const [, more] of readingAhead(batches())) mores.push(more);
  };
  await expect(read()).rejects.toThrow("line 3");
  expect(mores).toEqual([true, false]);
});
