import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, ON_LOOPBACK } from "../support/command.ts";
import { DOCUMENTATION, serveDocumentation } from "../support/nginx.ts";
import { nodePeer, pythonPeer, race, spread } from "./benchmark.ts";
import { inScratchFolder, runMeasured } from "./measured.ts";

const peer = (file: string) => join(import.meta.dirname, "peers", file);

/** A subject for the focused crawl of each site. */
const TOPICS = {
  "postgresql-doc-15": "defining: [transaction]\npositive: [lock, commit, rollback, isolation]",
  "python3.11-doc": "defining: [thread]\npositive: [lock, process, queue, coroutine]",
  "linux-doc-6.1": "defining: [network]\npositive: [packet, socket, ethernet, router]",
  "openjdk-17-doc": "defining: [image]\npositive: [pixel, color, raster, font]",
};

/** Links are followed however far off topic, so that a focused crawl fetches the same pages as the others. */
const vortal = (url: string, model: string, terms = "") =>
  inScratchFolder((folder) => {
    const file = join(folder, "topic.yaml");
    const crawl = "{ maxPages: 100000, scope: seed-hosts, overshoot: 100 }";
    writeFileSync(file, `name: site\nseeds: [${url}]\ncrawl: ${crawl}\n${terms}`);
    const options = ["--data", join(folder, "data"), "--model", model, ...ON_LOOPBACK];
    return runMeasured(process.execPath, [COMMAND, "crawl", file, ...options]);
  });

/** By the name that `BENCH_CRAWLERS` gives it. Each is compared with a site search without the model. */
const CRAWLERS = {
  focused: (url: string, site: string) => vortal(url, "none", TOPICS[site]),
  model: (url: string) => vortal(url, process.env.VORTAL_MODEL!),
  Scrapy: (url: string) =>
    runMeasured(join(pythonPeer("scrapy", ["scrapy"]), "python"), [peer("scrapy_crawl.py"), url]),
  Crawlee: (url: string) =>
    runMeasured(process.execPath, [peer("crawlee-crawl.mjs"), nodePeer("crawlee", ["@crawlee/cheerio@3"]), url]),
};

/** The entries whose names start with one of the words in a variable, or all if it is unset. */
function chosen<T>(variable: string, table: Record<string, T>) {
  const words = process.env[variable]?.toLowerCase().split(",") ?? [""];
  const names = Object.keys(table);
  const unknown = words.find((word) => !names.some((name) => name.toLowerCase().startsWith(word)));
  if (unknown) throw new Error(`${variable} takes some of ${names.join(", ")}, not "${unknown}"`);
  return Object.entries(table).filter(([name]) => words.some((word) => name.toLowerCase().startsWith(word)));
}

/**
 * Vortal fetches, scores, stores and indexes. The peers only fetch and parse. Each is timed from start to exit.
 * `BENCH_SITES=postgresql,linux BENCH_CRAWLERS=scrapy,focused` runs only those.
 */
export default async function benchmark({ rounds }) {
  const crawlers = [["Vortal", (url: string) => vortal(url, "none")], ...chosen("BENCH_CRAWLERS", CRAWLERS)];
  for (const [name] of chosen("BENCH_SITES", DOCUMENTATION)) {
    const site = await serveDocumentation(name);
    const pages = new Set<number>();
    const memory: Record<string, number> = {};
    const cpuMs: Record<string, number[]> = {};
    const timed = ([crawler, crawl]) => [
      crawler,
      async () => {
        const { seconds, megabytes, cpuSeconds } = await crawl(site.url, name);
        const served = site.takeServed().length;
        pages.add(served);
        memory[crawler] = Math.max(memory[crawler] ?? 0, Math.round(megabytes));
        cpuMs[crawler] = [...(cpuMs[crawler] ?? []), (1000 * cpuSeconds) / served];
        return served / seconds;
      },
    ];
    try {
      console.log(` ${name}`);
      await race("pages/s", rounds, Object.fromEntries(crawlers.map(timed)));
      if (pages.size > 1) throw new Error(`The crawlers did not fetch the same number of pages: ${[...pages]}`);
      console.log(`  ${[...pages]} pages each`);
      for (const [crawler, each] of Object.entries(cpuMs)) {
        const ratio =
          crawler === "Vortal" ? "" : `, ${spread(each.map((ms, at) => ms / cpuMs.Vortal[at]))} of Vortal's`;
        console.log(`  ${crawler.padEnd(22)} ${spread(each)} ms of CPU a page${ratio}; ${memory[crawler]} MB`);
      }
    } finally {
      await site.stop();
    }
  }
}
