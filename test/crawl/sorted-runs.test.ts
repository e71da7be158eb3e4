import { expect, test } from "vitest";
import { addRun, type Entry } from "../../shared/crawl/spill/merge.ts";
import { findIn, type Key, type SortedRun, scanGroup } from "../../shared/crawl/spill/sorted-run.ts";
import { mixBits } from "../../shared/text/hash.ts";
import { collect, startVortal } from "../support/vortal.ts";

const keyOf = (number: number): Key => [mixBits(number % 5) >>> 0, mixBits(number) >>> 11, mixBits(~number) >>> 0];
const upTo = (count: number) => Array.from({ length: count }, (_, number) => number);

test("sorted runs give the last value of each key, through merges and removals", async () => {
  const { platform } = startVortal();
  const truth = new Map<number, number>();
  let runs: SortedRun[] = [];
  for (const [round, size] of [70_000, 3, 1, 2000, 1500, 5000, 40_000, 1024, 1].entries()) {
    const draws = upTo(size).map((at) => (round === 0 ? at : (mixBits(at + 1e6 * round) >>> 0) % 90_000));
    const entries = [...new Set(draws)].map((number): Entry => {
      truth.set(number, (number + round) % 7 === 0 ? 0 : 100 * number + round + 1);
      return [...keyOf(number), truth.get(number)!];
    });
    runs = await addRun(platform, "runs/", runs, entries);

    const asked = [...draws.slice(0, 500), ...upTo(1000).map((at) => 97 * at + round)];
    const found = await Promise.all(asked.map((number) => findIn(platform, runs, keyOf(number))));
    expect(found).toEqual(asked.map((number) => truth.get(number) ?? 0));
    expect(runs.length).toBeLessThanOrEqual(4);
  }

  for (const group of upTo(5)) {
    const scanned = await Promise.all(runs.map((run) => collect(scanGroup(platform, run, keyOf(group)[0]))));
    const values = new Set(scanned.flat(2));
    expect([...truth].filter(([number, value]) => value > 0 && values.has(value) !== (number % 5 === group))).toEqual(
      [],
    );
  }
});

test("a key that is not there costs next to no reads", async () => {
  const { platform } = startVortal();
  const runs = await addRun(
    platform,
    "runs/",
    [],
    upTo(60_000).map((number): Entry => [...keyOf(number), 1]),
  );
  let reads = 0;
  const get = (...call) => ++reads && platform.blobs.get(...call);
  const cold = { ...platform, blobs: { get } };

  for (const number of upTo(500)) expect(await findIn(cold, runs, keyOf(60_000 + number))).toBe(0);

  expect(reads).toBeLessThan(10);
});
