import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { MODEL_FILES, modelSourceOf } from "../../shared/adapters/model/files.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import { dot, packVector, unpackVector } from "../../shared/text/vector.ts";
import { serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";

test("the model is downloaded once, and then tells a near meaning from a far one on its own threads", async () => {
  const hub = await serveSite({
    "*": ({ url }, response) => response.end(readFileSync(join(process.env.VORTAL_MODEL, url.split(/[\da-f]{40}/)[1]))),
  });
  vi.stubEnv("HF_ENDPOINT", hub.url).stubEnv("XDG_CACHE_HOME", temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const onDownload = vi.fn();
  const open = () => {
    const workerScript = new URL("../../dist/worker.js", import.meta.url);
    const options = { config: {}, log: console.error, workerScript, model: modelSourceOf(), onDownload };
    const runtime = startRuntime(openEmbeddedStore(temporaryFolder()), options);
    onTestFinished(() => runtime.close());
    return runtime.platform.model();
  };
  const [first, second] = [await open(), await open()];
  expect(hub.paths()).toHaveLength(MODEL_FILES.length);
  expect(onDownload).toHaveBeenCalled();

  const [strike, soup, long] = await first.embed(["Dockers walk out over pay", "Pea soup", "word ".repeat(1e5)]);
  const query = await second.embedNow("port workers on strike");
  expect(dot(query, strike)).toBeGreaterThan(dot(query, soup) + 0.2);
  expect(dot(soup, unpackVector(packVector(soup)))).toBeGreaterThan(0.9998);
  expect(dot(long, long)).toBeCloseTo(1);
  expect(await second.embedNow("Pea soup")).toEqual(soup);
});
