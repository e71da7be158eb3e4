import { modelSourceOf } from "../shared/adapters/model/files.ts";
import { type Runtime, type RuntimeOptions, type Store, startRuntime } from "../shared/adapters/node/runtime.ts";
import { createApp } from "../shared/api/app.ts";
import { Client } from "../shared/api/node-client.ts";
import { parseNetwork } from "../shared/fetch/network-guard.ts";
import { sizeCacheFor } from "../shared/index/cache.ts";
import { upgradeStore } from "../shared/jobs/format.ts";
import { preloadStep } from "../shared/jobs/registry.ts";
import type { Platform } from "../shared/ports/platform.ts";
import { finishInterrupted } from "../shared/topic/interrupted.ts";
import type { CommonOptions } from "./options.ts";
import { downloadBar, type Output } from "./output.ts";
import { keepHeapsSmall, tuneForCrawling } from "./v8.ts";

export { sweepIfDue } from "../shared/jobs/housekeeping.ts";

/** So that up to this many crawler nodes can work on one large crawl. */
const SHARED_LANES = 4;

/** A file or folder that the build puts beside the command. */
export const shipped = (name: string): URL => new URL(name, import.meta.url);

async function openStore({ data, database }: CommonOptions): Promise<Store> {
  if (database) return (await import("../shared/adapters/postgres/store.ts")).openPostgresStore(database);
  return (await import("../shared/adapters/embedded/store.ts")).openEmbeddedStore(data);
}

export async function openRuntime(
  options: CommonOptions,
  out: Output,
  { passive, crawler }: Pick<RuntimeOptions, "passive" | "crawler"> = {},
): Promise<Runtime> {
  const { allowNetwork: allowNetworks = [], delay } = options;
  allowNetworks.forEach(parseNetwork);
  const model = modelSourceOf(options.model || undefined);
  const store = await openStore(options);
  const lanes = options.database ? SHARED_LANES : 1;
  const config = { allowNetworks, lanes, ...(delay !== undefined && { delayMs: delay }) };
  const onDownload = (done: number, total: number): void => out.progress(downloadBar(done, total));
  const runtime = startRuntime(store, {
    config,
    log: out.log,
    workerScript: shipped("worker.js"),
    model,
    onDownload,
    passive,
    crawler,
  });
  try {
    await upgradeStore(runtime.platform);
    if (!passive) await finishInterrupted(runtime.platform);
  } catch (error) {
    await runtime.close();
    throw error;
  }
  return runtime;
}

/** If that fails, so does the first real step, which reports it. */
export const preload = ({ platform }: Runtime, folder: string): void =>
  void platform.compute(preloadStep, folder).catch(() => {});

/** For a process that answers no searches. */
export function dedicateToCrawling(platform: Platform): void {
  tuneForCrawling();
  keepHeapsSmall();
  sizeCacheFor(platform, "crawler");
}

export function localClient({ platform, serve }: Pick<Runtime, "platform" | "serve">): Client {
  const app = createApp(platform, { everyoneIsAdmin: true });
  return new Client((path, init) => serve(() => app.request(path, init)), 25);
}
