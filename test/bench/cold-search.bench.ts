import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { build } from "esbuild";
import { BUNDLING, bundleFunctions } from "../../infra/bundle.ts";
import { readJsonLines } from "../eval/evaluation.ts";
import type { Aws } from "../support/aws.ts";
import { gatewayClient } from "../support/aws-functions.ts";
import { addRecords, searchFor } from "../support/vortal.ts";
import { type Deployed, withFunctions } from "./aws/deployed.ts";
import { ASSUMED_SECONDS, gbSeconds, report, scaled } from "./aws/prices.ts";
import { type Benchmark, race } from "./benchmark.ts";
import { randomFrom, withPassages } from "./passages.ts";

const TOPIC = "passages";
const RECORDS_A_REQUEST = 4000;
/** So much longer than the work between two calls that calls made side by side are seen to overlap. */
const ROUND_TRIP_MS = 1000;

const EMPTY_HANDLER = `import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { S3Client } from "@aws-sdk/client-s3";
const clients = [new DynamoDBClient(), new S3Client()];
export const handler = async () => clients.length;`;

/** The longest chain of calls in which each began only after the one before had ended, and all calls. */
async function roundTrips({ gateway }: Aws, work: () => Promise<unknown>) {
  const { intercept } = gateway;
  const seen = { inARow: 0, calls: 0 };
  gateway.intercept = async (call, forward) => {
    if (call.caller !== "api") return forward();
    const place = seen.inARow + 1;
    const [reply] = await Promise.all([forward(), sleep(ROUND_TRIP_MS)]);
    seen.inARow = Math.max(seen.inARow, place);
    seen.calls++;
    return reply;
  };
  await work();
  gateway.intercept = intercept;
  return seen;
}

async function countSearches({ aws, api, meter }: Deployed, texts: string[]) {
  const random = randomFrom(7);
  function words(count: number) {
    const all = texts[random(texts.length)].match(/[a-z]{4,}/gi) ?? ["time"];
    return all
      .slice(random(Math.max(all.length - count, 1)))
      .slice(0, count)
      .join(" ");
  }
  for (const query of [
    words(1),
    words(3),
    '"united states"',
    "photosinthesis",
    "how do plants turn sunlight into food",
  ]) {
    const { inARow, calls } = await roundTrips(aws, () =>
      searchFor(gatewayClient(encodeURIComponent(query)), TOPIC, query),
    );
    console.log(
      `  a cold search for ${query}: ${inARow} round trips in a row (target 5, or 6 with a typo or by meaning), ${calls} calls in all`,
    );
  }
  const searches = 500;
  meter.take();
  for (let made = 0; made < searches; made++) await searchFor(api, TOPIC, words(1 + random(3)));
  const each = { ...scaled(meter.take(), 1 / searches), apiRequests: 1, invocations: 1 };
  each.gbSeconds = gbSeconds("api", ASSUMED_SECONDS.search);
  report(`a million searches, with a cold start every ${searches}`, each, 1_000_000);
}

async function compareLoads(folder: string, rounds: number) {
  await bundleFunctions(join(folder, "functions"), { model: process.env.VORTAL_MODEL, local: true });
  writeFileSync(join(folder, "empty.js"), EMPTY_HANDLER);
  await build({ ...BUNDLING, entryPoints: [join(folder, "empty.js")], outdir: folder, nodePaths: ["node_modules"] });
  // The search routes load with the first request, so they count as part of the bundle.
  const [searchRoutes] = /search-\w+\.mjs/.exec(readFileSync(join(folder, "functions/api.mjs"), "utf8"))!;
  async function loadMs(...files: string[]) {
    const imports = files.map((file) => `await import("${join(folder, file)}");`).join("");
    const script = `const began = performance.now(); ${imports} console.log(performance.now() - began)`;
    return Number((await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script])).stdout);
  }
  console.log("  Loading the API's bundle with its search routes (target: over 0.5 times as fast)");
  await race("loads a second", 5 * rounds, {
    API: async () => 1000 / (await loadMs("functions/api.mjs", `functions/${searchRoutes}`)),
    "an empty handler": async () => 1000 / (await loadMs("empty.mjs")),
  });
}

const benchmark: Benchmark = ({ data, rounds }) =>
  withPassages(data, ({ folder, file, texts }) =>
    withFunctions({}, async (deployed) => {
      await compareLoads(folder, rounds);
      const records = readJsonLines(file).map(({ _id, ...passage }) => ({ id: _id, ...passage }));
      while (records.length > 0) await addRecords(deployed.api, TOPIC, records.splice(0, RECORDS_A_REQUEST));
      await countSearches(deployed, texts);
    }),
  );
export default benchmark;
