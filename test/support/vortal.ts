import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { httpServer, listen } from "../../cli/server.ts";
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { modelSourceOf } from "../../shared/adapters/model/files.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import { type AppOptions, createApp } from "../../shared/api/app.ts";
import { Client } from "../../shared/api/node-client.ts";
import type { Config, Platform } from "../../shared/ports/platform.ts";
import { sortable } from "../../shared/ports/records.ts";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "vortal-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Serves the API on a loopback port until the test ends, and gives a `fetch` that takes its paths. */
export function serveApi(platform: Platform, options?: AppOptions) {
  const server = httpServer(createApp(platform, options));
  // A test may hold the one thread for longer than an idle connection is kept.
  server.keepAliveTimeout = 0;
  const listening = listen(server, "127.0.0.1", 0);
  onTestFinished(async () => {
    await listening;
    server.close().closeAllConnections();
  });
  return async (path: string, init?: RequestInit) => fetch(new URL(path, await listening), init);
}

/** Vortal in this process on a real store, until the test ends. It may fetch from loopback, with no delay.
 * Given another's platform, it shares that store as a second process would. */
export function startVortal(
  config: Partial<Config> = {},
  where: string | Pick<Platform, "table" | "blobs"> = temporaryFolder(),
) {
  const folder = typeof where === "string" ? where : "";
  const store = typeof where === "string" ? openEmbeddedStore(where) : { ...where, close: async () => {} };
  const logged: string[] = [];
  const runtime = startRuntime(store, {
    config: { delayMs: 0, allowNetworks: ["127.0.0.0/8"], gatherMs: 50, ...config },
    model: modelSourceOf(process.env.VORTAL_MODEL),
    log: (level, message, fields) => {
      logged.push(message);
      if (level === "error") console.error(message, fields);
    },
  });
  onTestFinished(() => runtime.close());
  const api = new Client(serveApi(runtime.platform, { everyoneIsAdmin: true }), 25);
  return { runtime, platform: runtime.platform, api, folder, logged };
}

/** Dates the blobs written from now on by a test's clock. By the real one, the sweep would take new blobs for orphans. */
export function dateBlobs(blobs: Platform["blobs"], now: () => number) {
  const [put, list] = [blobs.put.bind(blobs), blobs.list.bind(blobs)];
  const dates = new Map<string, number>();
  blobs.put = (key, bytes) => {
    dates.set(key, now());
    return put(key, bytes);
  };
  blobs.list = async function* (folder) {
    for await (const blob of list(folder)) {
      // A blob that is still being written is listed under a longer name.
      const key = blob.key.replace(/\.\w+\.partial$/, "");
      yield { ...blob, writtenAt: dates.get(key) ?? blob.writtenAt };
    }
  };
}

/** Moves a platform's clock on. */
export function travel(platform: Platform, ms: number) {
  const { now } = platform;
  platform.now = () => now() + ms;
  dateBlobs(platform.blobs, platform.now);
}

/** Waits until no task is running or due. */
export async function settle({ table, now }: Platform) {
  while ((await table.query("due", { before: sortable(now() + 500), limit: 1 })).items.length > 0) await sleep(5);
}

export async function crawlToEnd(api: Client, definition: object, maxPages?: number) {
  const params = { topic: (await api.call("POST /api/topics", { body: definition })).name };
  let status = await api.call("POST /api/topics/{topic}/crawl", { params, body: { maxPages } });
  for (const started = Date.now(); status.status === "running"; ) {
    await api.pause(Date.now() - started);
    status = await api.call("GET /api/topics/{topic}/crawl", { params });
  }
  return status;
}

export async function collect<T>(results: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const result of results) all.push(result);
  return all;
}

export async function addRecords(
  api: Client,
  topic: string,
  records: { id: string; title?: string; text: string; url?: string }[],
) {
  const sources = records.map((record) => ({ kind: "record", title: "", ...record }));
  return collect(
    api.results(await api.call("POST /api/topics/{topic}/documents", { params: { topic }, body: { sources } })),
  );
}

export const searchFor = (api: Client, topic: string, q: string, query = {}) =>
  api.call("GET /api/topics/{topic}/search", { params: { topic }, query: { q, ...query } });
