import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readingAhead } from "../../cli/sources.ts";
import { writeBatch } from "../../shared/index/batch.ts";
import { isCaughtUp, publish } from "../../shared/index/inbox.ts";
import { openIndex } from "../../shared/index/reader.ts";
import { indexTask } from "../../shared/index/task.ts";
import { contentOf } from "../../shared/page/page.ts";
import { plainPage } from "../../shared/page/read.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { addJob } from "../../shared/topic/add.ts";
import { ensureTopic } from "../../shared/topic/store.ts";
import { startJob } from "../../shared/work/job.ts";
import { runNow } from "../../shared/work/run.ts";
import { runCommand } from "../support/command.ts";
import { collect, searchFor, startVortal, temporaryFolder, travel } from "../support/vortal.ts";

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

test("when more waits than a segment holds, two are built at once and the later record still wins", async () => {
  const { platform, id, total } = await adding();
  const now = platform.now();
  for (let at = 0; at <= 500; at++) {
    const document = { ...contentOf(plainPage("", `oil w${at}`)), id: `${at % 500}`, relevance: 1, storedAt: now };
    await publish(platform, id, {
      batch: await writeBatch(platform, id, [document]),
      at: now + at,
      heldUntil: at < 500 ? now + MINUTE : undefined,
    });
  }
  await runNow(platform, indexTask, id);
  expect(await openIndex(platform, id)).toHaveLength(2);
  expect([await total("oil"), await total("w0"), await total("w500")]).toEqual([500, 0, 1]);
});

test("the command sends batches side by side, yet of two records with one id the later wins", async () => {
  const folder = temporaryFolder();
  const records = Array.from({ length: 60_001 }, (_, at) => ({ _id: at === 20_000 ? 19_999 : at, text: `w${at}` }));
  writeFileSync(join(folder, "many.jsonl"), records.map((record) => JSON.stringify(record)).join("\n"));
  const vortal = async (...args: string[]) => (await runCommand([...args, "--json", "--data", folder])).lines;
  expect(await vortal("add", "t", join(folder, "many.jsonl"))).toEqual([{ topic: "t", indexed: 60_001 }]);
  const [{ hits }] = await vortal("search", "t", "w0 w19999 w20000 w40000 w60000");
  expect(hits.map(({ snippet }) => snippet).sort()).toEqual(["w0", "w20000", "w40000", "w60000"]);
});
