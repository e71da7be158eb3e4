import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import type { Store } from "../../shared/adapters/node/runtime.ts";
import { openPostgresStore } from "../../shared/adapters/postgres/store.ts";
import { blockPartition, indexFolder } from "../../shared/index/keys.ts";
import { INDEX } from "../../shared/index/manifest.ts";
import { readManifest } from "../../shared/index/reader.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { scanItems } from "../../shared/ports/records.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { mapConcurrently } from "../../shared/work/concurrently.ts";
import { taskKey } from "../../shared/work/task.ts";
import { startServe } from "../support/command.ts";
import { startPostgres } from "../system/support/postgres.ts";
import { type Benchmark, PEERS, seconds } from "./benchmark.ts";
import { bundled } from "./bundled.ts";
import { generatedWords } from "./generated-index.ts";
import { cpuSecondsOf, peakMegabytes } from "./measured.ts";

const PAGES = Number(process.env.PAGES ?? 1_000_000);
/** The index is kept here between runs. A million pages take ten minutes of a core to index, and 2.3 GB. */
const FOLDER = process.env.BENCH_INDEX ?? join(PEERS, `../generated-${PAGES}`);
const TOPIC = "web";
const CONNECTIONS = 4;
/** The first round meets most words for the first time. Three rounds take a minute at the target. */
const ROUND = 6000;
/** What a search node of that size gets by default. */
const NODE_OF_4_GB = { VORTAL_CACHE_MB: "2048", NODE_OPTIONS: "--max-old-space-size=2048" };

async function copyIndex(from: Platform, to: Store) {
  const { id } = await getTopic(from, TOPIC);
  const { segments } = await readManifest(from, id);
  for (const partition of ["topic", taskKey(INDEX, id).pk, ...segments.map(({ blob }) => blockPartition(blob))]) {
    const items = [];
    for await (const item of scanItems(from.table, partition)) items.push(item);
    await to.table.put(items);
  }
  for await (const { key } of from.blobs.list(indexFolder(id))) await to.blobs.put(key, (await from.blobs.get(key))!);
  await to.close();
}

async function untilIdle(pid: number) {
  for (let before = -1; cpuSecondsOf(pid) - before > 0.1; ) {
    before = cpuSecondsOf(pid);
    await sleep(3000);
  }
}

/** Searches PAGES generated pages on a search node, as `two-nodes` does, but with no crawl. */
const benchmark: Benchmark = async ({ rounds }) => {
  const { indexGenerated, openEmbeddedStore, startRuntime } = await bundled();
  const built = startRuntime(openEmbeddedStore(FOLDER), { config: {}, log: console.error, passive: true });
  await indexGenerated(built.platform, TOPIC, PAGES);
  const postgres = await startPostgres("-c fsync=off -c max_wal_size=2GB");
  let node: Awaited<ReturnType<typeof startServe>> | undefined;
  try {
    await copyIndex(built.platform, await openPostgresStore(postgres.url));
    node = await startServe(["--role", "search", "--database", postgres.url, "--model", "none"], NODE_OF_4_GB);
    const { pid, url, token } = node;
    console.log(
      `  ${PAGES} pages, loaded in ${Math.round(await seconds(() => untilIdle(pid)))} s (target: 300 a second)`,
    );
    const words = generatedWords().filter((_, at) => at % 256 === 0);
    const pool = new Pool(new URL(url).origin, { connections: CONNECTIONS });
    const ask = async (number: number) => {
      const q = [1, 7919, 104_729].slice(0, 1 + (number % 3)).map((step) => words[(number * step * 31) % words.length]);
      const path = `/api/topics/${TOPIC}/search?q=${q.join("+")}`;
      const { body } = await pool.request({ method: "GET", path, headers: { authorization: `Bearer ${token}` } });
      const { hits } = (await body.json()) as { hits?: unknown[] };
      if (!hits?.length) throw new Error(`Nothing was found for ${q.join(" ")}`);
    };
    for (let round = 1; round <= rounds; round++) {
      const numbers = Array.from({ length: ROUND }, (_, at) => (round - 1) * ROUND + at);
      const cpu = cpuSecondsOf(pid);
      let times: number[] = [];
      const taken = await seconds(async () => {
        times = await mapConcurrently(numbers, CONNECTIONS, (number) => seconds(() => ask(number)));
      });
      const p99 = 1000 * times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)];
      const cost = (1000 * (cpuSecondsOf(pid) - cpu)) / times.length;
      console.log(
        `  Round ${round}: ${Math.round(times.length / taken)} queries a second, p99 ${Math.round(p99)} ms, ${cost.toFixed(1)} ms of the node's CPU each; peak ${Math.round(peakMegabytes(pid))} MB`,
      );
    }
    await pool.close();
  } finally {
    await Promise.all([node?.stop("SIGKILL"), built.close()]);
    postgres.remove();
  }
};

export default benchmark;
