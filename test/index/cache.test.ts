import { expect, test, vi } from "vitest";
import { cached } from "../../shared/index/cache.ts";
import { startVortal } from "../support/vortal.ts";

vi.hoisted(() => vi.stubEnv("VORTAL_CACHE_MB", "512"));

test("a stream of text leaves the parts of segments in the cache, but not a part that nobody uses", async () => {
  const { platform } = startVortal();
  const loads: string[] = [];
  const use = (name: string, kind: "part" | "passing") =>
    cached(platform, name, async () => [loads.push(name), 50 * 2 ** 20], kind);
  await use("retired", "part");
  for (let at = 0; at < 3000; at++) {
    if (at % 50 === 0) await use("live", "part");
    await use(`chunk ${at}`, "passing");
  }
  await use("retired", "part");
  expect(loads.filter((name) => !name.startsWith("chunk"))).toEqual(["retired", "live", "retired"]);
});

test("the parts of an index that fills the cache make room for the lists that queries keep using", async () => {
  const { platform } = startVortal();
  const loads: string[] = [];
  const use = (name: string, kind: "part" | "derived") =>
    cached(platform, name, async () => [loads.push(name), 50 * 2 ** 20], kind);
  for (let at = 0; at < 10; at++) await use(`part ${at}`, "part");
  for (let at = 0; at < 30; at++) await use(`list ${at % 6}`, "derived");
  expect(loads.filter((name) => name.startsWith("list"))).toHaveLength(6);
});
