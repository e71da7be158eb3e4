import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { createToken, revokeToken } from "../../shared/access/tokens.ts";
import { createApp } from "../../shared/api/app.ts";
import { indexTask } from "../../shared/index/task.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { preloadIndexes } from "../../shared/search/preload.ts";
import { HOUR } from "../../shared/text/duration.ts";
import { runNow } from "../../shared/work/run.ts";
import { travel } from "../support/vortal.ts";
import { searching, store } from "./support.ts";

type Gate = (read: () => Promise<unknown>, key) => Promise<unknown>;

/** A platform with empty caches, whose every read of the store goes through `gate`. */
function behind(platform: Platform, gate: Gate): Platform {
  const gated = <Port extends object>(port: Port) =>
    new Proxy(port, {
      get:
        (_, method) =>
        (...given) =>
          gate(() => port[method](...given), given[0]),
    });
  return { ...platform, table: gated(platform.table), blobs: gated(platform.blobs) };
}

/** Enough words that "tanker" and "zanker" fall into different blocks. */
const FILLER = Array.from({ length: 6000 }, (_, at) => `w${at}`).join(" ");

async function searchNode(gate: Gate) {
  const vortal = await searching({ a: "crude oil tanker", b: "oil lamp", c: "ferry", w: FILLER });
  await store(vortal.platform, "t", [{ id: "d", text: "oil in a tanker" }], [{ id: "c", remove: true }]);
  const authorization = `Bearer ${await createToken(vortal.platform, "reader", "read")}`;
  const node = behind(vortal.platform, gate);
  const get = (path: string) => createApp(node).request(path, { headers: { authorization } });
  const ask = async (q: string) => {
    const response = await get(`/api/topics/t/search?q=${encodeURIComponent(q)}`);
    return response.ok ? (await response.json()).hits.map(({ id }) => id) : response.status;
  };
  return { ...vortal, node, ask };
}

test.each([
  ["oil tanker", 5],
  ['"crude oil" -lamp', 5],
  ["what does a crude oil tanker carry", 5],
  ["crude zanker", 6],
])("a cold search for %s takes %i round trips, the token's included", async (q, expected) => {
  // The reads asked for in one turn of the event loop are a round trip, and are answered together.
  let trips = 0;
  let trip: { reads: Promise<unknown>[]; answered: Promise<unknown> } | undefined;
  const { ask } = await searchNode(async (read) => {
    const reads = trip?.reads ?? [];
    trip ??= {
      reads,
      answered: setImmediate().then(async () => {
        trips++;
        await Promise.all(reads);
        trip = undefined;
      }),
    };
    const reply = read();
    reads.push(reply);
    return trip.answered.then(() => reply);
  });
  expect(await ask(q)).toContain("a");
  expect(trips).toBe(expected);
});

test("a search node answers any query while the store is down, and catches up afterwards", async () => {
  let down = false;
  const { platform, node, ask } = await searchNode((read) =>
    down ? Promise.reject(new Error("connection refused")) : read(),
  );
  await preloadIndexes(node);
  await ask("");
  down = true;
  expect(await ask('"oil lamp"')).toEqual(["b"]);
  expect(await ask("tankre crude")).toEqual(["a", "d"]);
  await store(platform, "t", [{ id: "e", text: "barge" }]);
  expect(await ask("barge")).toEqual([]);
  down = false;
  expect(await ask("barge")).toEqual(["e"]);
  await revokeToken(platform, "reader");
  expect(await ask("barge")).toBe(401);
});

test("a store that hangs does not hold a search up for long", async () => {
  let hanging = false;
  const { ask } = await searchNode((read) => (hanging ? new Promise(() => {}) : read()));
  await ask("lamp");
  hanging = true;
  expect(await ask("lamp")).toEqual(["b"]);
});

test("a search from memory that meets a deleted segment waits for the current index", async () => {
  let failures = 0;
  const { platform, topic, ask } = await searchNode((read, { pk }) =>
    pk === `task/${indexTask.kind}` && failures-- > 0 ? Promise.reject(new Error("connection refused")) : read(),
  );
  // It opens the index, and reads none of its words.
  await ask("");
  for (let n = 0; n < 12; n++) await store(platform, "t", [{ id: `barge${n}`, text: "barge" }]);
  travel(platform, HOUR);
  await runNow(platform, indexTask, topic.id);
  failures = 1;
  expect(await ask('"oil lamp"')).toEqual(["b"]);
});
