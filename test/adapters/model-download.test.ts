import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { modelSourceOf } from "../../shared/adapters/model/files.ts";
import { onnxModel } from "../../shared/adapters/model/onnx-model.ts";
import { runCommand } from "../support/command.ts";
import { reply, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";

test.for([
  [reply(503), "HTTP 503"],
  [reply(200, {}, "something else"), "wrong checksum"],
] as const)("a model that cannot be had is reported once, and leaves nothing in the cache", async ([answer, cause]) => {
  const [hub, cache, log] = [await serveSite({ "*": answer }), temporaryFolder(), vi.fn()];
  vi.stubEnv("HF_ENDPOINT", hub.url).stubEnv("XDG_CACHE_HOME", cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const model = onnxModel(modelSourceOf(), { compute: async (step, input) => step.run(input), log });

  expect([await model(), await model()]).toEqual([undefined, undefined]);
  expect(log.mock.calls).toEqual([["warn", expect.stringContaining(cause)]]);
  expect(hub.paths()).toEqual([expect.stringMatching(/^\/Xenova\/all-MiniLM-L6-v2\/resolve\/[\da-f]{40}\//)]);
  expect(readdirSync(cache)).toEqual([]);
});

test("--model refuses what is no model, with the cause", async () => {
  const folder = temporaryFolder();
  const run = (model: string) => runCommand(["topic", "list", "--data", folder, "--model", model]);
  expect(await run(folder)).toMatchObject({ status: 2, stderr: expect.stringContaining("lacks tokenizer.json") });
  expect(await run("/no/such/folder")).toMatchObject({ status: 2, stderr: expect.stringContaining("or none") });
});
