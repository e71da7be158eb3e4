import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { localClient } from "../../cli/local.ts";
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import { listDocuments } from "../../shared/index/reader.ts";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { tick } from "../../shared/jobs/tick.ts";
import { HOUR, MINUTE } from "../../shared/text/duration.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { collect, dateBlobs, temporaryFolder } from "../support/vortal.ts";

const pathOf = (url: string) => url.slice(url.indexOf("/", 8));

/** Passes calls on until `isDead`, and from then on fails them, as if the process were gone. */
const mortal = <T extends object>(port: T, isDead: () => boolean): T =>
  new Proxy(port, {
    get: (target, name) =>
      typeof target[name] === "function"
        ? (...args: unknown[]) => (isDead() ? Promise.reject(new Error("killed")) : target[name](...args))
        : target[name],
  });

/** A new topic, or one by name, on a real store. Its process can be killed, and its clock hurries over every wait. */
export async function startCrawler(definition: object | string, config = {}, folder = temporaryFolder()) {
  const store = openEmbeddedStore(folder);
  const params = { topic: typeof definition === "string" ? definition : "site" };
  let ahead = 0;
  dateBlobs(store.blobs, () => Date.now() + ahead);
  const start = () => {
    const life = { isDead: false };
    const [table, blobs] = [mortal(store.table, () => life.isDead), mortal(store.blobs, () => life.isDead)];
    const runtime = startRuntime(
      { table, blobs, close: async () => {} },
      { config: { delayMs: 0, allowNetworks: ["127.0.0.0/8"], gatherMs: 5, turnMs: HOUR, ...config }, log: () => {} },
    );
    runtime.platform.now = () => Date.now() + ahead;
    return { life, runtime, api: localClient(runtime) };
  };
  let current = start();
  onTestFinished(() => current.runtime.close().then(store.close));
  const status = () => current.api.call("GET /api/topics/{topic}/crawl", { params });
  const order = (action: string, maxPages?: number) =>
    current.api.call("POST /api/topics/{topic}/crawl", { params, body: { action, maxPages } });
  const tickNow = () => tick(current.runtime.platform, Date.now() + ahead);

  async function finish(until = () => false) {
    for (;;) {
      await tickNow();
      const now = await status();
      if (until() || (now.status !== "running" && !now.busy)) return now;
      ahead += now.idleUntil ? Math.max(now.idleUntil - Date.now() - ahead, 0) : 250;
      await sleep(8);
    }
  }

  if (typeof definition === "string") await upgradeStore(current.runtime.platform);
  else await current.api.call("POST /api/topics", { body: { name: "site", ...definition } });
  return {
    api: () => current.api,
    platform: () => current.runtime.platform,
    order,
    finish,
    crawl: (maxPages?: number) => order("start", maxPages).then(() => finish()),
    refresh: (maxPages?: number) => order("refresh", maxPages).then(() => finish()),
    /** Lets time pass, and the scheduled refresh run if one is then due. */
    async wait(ms: number) {
      ahead += ms;
      await tickNow();
      while (((await status()).nextRefreshAt ?? 0) <= Date.now() + ahead) await sleep(3);
      return finish();
    },
    /** The process dies where it stands, and a new one starts once its leases have run out. */
    async kill() {
      current.life.isDead = true;
      await current.runtime.close();
      ahead += 6 * MINUTE;
      current = start();
    },
    async search(q: string) {
      const { hits } = await current.api.call("GET /api/topics/{topic}/search", { params, query: { q, limit: 100 } });
      return hits.map((hit) => ({ ...hit, path: pathOf(hit.url) }));
    },
    /** The paths of the results that are not marked as gone. */
    async found(q: string) {
      return (await this.search(q)).flatMap(({ path, gone }) => (gone ? [] : path)).sort();
    },
    /** All that is in the index. */
    async documents() {
      const { platform } = current.runtime;
      const { documents } = await listDocuments(platform, (await getTopic(platform, params.topic)).id, 100_000);
      return documents.map(({ url, title, text, gone }) => ({ path: pathOf(url!), title, text, gone }));
    },
    async why(url: string) {
      const job = await current.api.call("POST /api/topics/{topic}/why", { params, body: { url } });
      return (await collect(current.api.results(job)))[0].explanation;
    },
  };
}
