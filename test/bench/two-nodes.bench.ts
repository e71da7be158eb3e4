import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ON_LOOPBACK, startServe } from "../support/command.ts";
import { freePort } from "../support/free-port.ts";
import { startPostgres } from "../system/support/postgres.ts";
import { cpuSecondsOf, familyOf, megabytesNow, peakMegabytes } from "./measured.ts";

const PAGES = Number(process.env.PAGES ?? 100_000);
const HOSTS = Number(process.env.HOSTS ?? 100);
const QUERY_MS = 1000 * Number(process.env.QUERY_SECONDS ?? 60);
/** What a machine of that size gets by default. */
const nodeOf4Gb = (role: string) => ({
  VORTAL_CACHE_MB: role === "search" ? "2048" : "341",
  NODE_OPTIONS: "--max-old-space-size=2048",
});

/** Crawls PAGES generated pages with a crawler node and a search node on PostgreSQL, then searches them. */
export default async function benchmark() {
  const port = await freePort();
  const web = spawn(process.execPath, [
    join(import.meta.dirname, "peers/generated-web.mjs"),
    ...[port, HOSTS, PAGES].map(String),
  ]);
  await once(web.stdout, "data");
  const postgres = await startPostgres("-c max_wal_size=2GB");
  const [crawler, search] = await Promise.all(
    ["crawler", "search"].map((role) =>
      startServe(["--role", role, "--database", postgres.url, "--model", "none", ...ON_LOOPBACK], nodeOf4Gb(role)),
    ),
  );
  const api = async (path: string, body?: object) => {
    const init = {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${search.token}` },
    };
    const response = await fetch(`${search.url}api/${path}`, init);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  const ofCrawler = (measure: (pid: number) => number) =>
    familyOf(crawler.pid).reduce((sum, pid) => sum + measure(pid), 0);
  const memory = () =>
    `peak MB: crawler ${Math.round(ofCrawler(peakMegabytes))}, search ${Math.round(peakMegabytes(search.pid))}`;
  try {
    await api("topics", {
      name: "web",
      seeds: [`http://127.0.0.1:${port}/0`],
      crawl: { scope: "web", maxPages: PAGES },
    });
    const started = performance.now();
    let [status, tenth, mark] = [await api("topics/web/crawl", {}), 1, { at: started, fetched: 0, pages: 0, cpu: 0 }];
    const rates: number[] = [];
    let [megabytes, samples] = [0, 0];
    while (status.status === "running") {
      await sleep(500);
      status = await api("topics/web/crawl");
      if (status.trouble) console.log(`  retrying after: ${status.trouble}`);
      [megabytes, samples] = [megabytes + ofCrawler(megabytesNow), samples + 1];
      if (status.fetched < (tenth * PAGES) / 10) continue;
      const { pages } = await api("topics/web");
      const rate = (count: number) => Math.round((count * 1000) / (performance.now() - mark.at));
      const [fetched, indexed] = [rate(status.fetched - mark.fetched), rate(pages - mark.pages)];
      const cpu = ofCrawler(cpuSecondsOf);
      const cost = ((cpu - mark.cpu) * 1000) / (status.fetched - mark.fetched);
      console.log(
        `  to ${status.fetched} pages: ${fetched} fetched and ${indexed} indexed a second; the crawler took ` +
          `${cost.toFixed(2)} CPU ms a page, in a mean of ${Math.round(megabytes / samples)} MB; ${memory()}`,
      );
      rates.push(fetched);
      [megabytes, samples] = [0, 0];
      tenth = Math.floor((10 * status.fetched) / PAGES) + 1;
      mark = { at: performance.now(), fetched: status.fetched, pages, cpu };
    }
    console.log(`  the last tenth was fetched at ${(rates.at(-1)! / rates[0]).toFixed(2)} times the rate of the first`);
    const { pages } = await api("topics/web");
    const stored = Number.parseInt(
      execFileSync("du", ["-sm", join(postgres.folder, "data/base")], { encoding: "utf8" }),
      10,
    );
    console.log(
      `  ${pages} pages searchable, at ${Math.round((pages * 1000) / (performance.now() - started))} a second; database ${stored} MB`,
    );

    const words: string[] = await (await fetch(`http://127.0.0.1:${port}/words`)).json();
    const queryAt = (i: number) =>
      [1, 7919, 104_729]
        .slice(0, 1 + (i % 3))
        .map((step) => words[(i * step * 31) % words.length])
        .join("+");
    const asked = performance.now();
    let next = 0;
    const client = async () => {
      while (performance.now() - asked < QUERY_MS) await api(`topics/web/search?q=${queryAt(next++)}`);
    };
    await Promise.all([client(), client(), client(), client()]);
    console.log(
      `  ${Math.round((next * 1000) / (performance.now() - asked))} queries/s in the first minute, of 1 to 3 words; ${memory()}`,
    );
  } finally {
    await Promise.all([crawler.stop("SIGKILL"), search.stop("SIGKILL")]);
    web.kill();
    postgres.remove();
  }
}
