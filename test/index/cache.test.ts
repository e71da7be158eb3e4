import { expect, test, vi } from "vitest";
import { cached } from "../../shared/index/cache.ts";
import { startVortal } from "../support/vortal.ts";

vi.hoisted(() => vi.stubEnv("VORTAL_CACHE_MB", "512"));

test("a stream of text leaves the parts of segments in the cache, but not a part that nobody uses", async () => {
  const { platform } = startVortal();
  const loads: string[] = [];
  const use = (name: string, kind: "part" | "text") =>
    cached(platform, name, async () => [loads.push(name), 50 * 2 ** 20], kind);
  await use("retired", "part");
  for (let at = 0; at < 1000; at++) {
    if (at % 50 === 0) await use("live", "part");
    await use(`chunk ${at}`, "text");
  }
  await use("retired", "part");
  expect(loads.filter((name) => !name.startsWith("chunk"))).toEqual(["retired", "live", "retired"]);
});
