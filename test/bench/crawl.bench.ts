import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, ON_LOOPBACK } from "../support/command.ts";
import { DOCUMENTATION, serveDocumentation } from "../support/nginx.ts";
import { nodePeer, pythonPeer, race } from "./benchmark.ts";
import { inScratchFolder, runMeasured } from "./measured.ts";

const peer = (file: string) => join(import.meta.dirname, "peers", file);

/** Vortal fetches, scores, stores and indexes. The peers only fetch and parse. Each is timed from start to exit. */
export default async function benchmark({ rounds }) {
  const python = join(pythonPeer("scrapy", ["scrapy"]), "python");
  const crawlee = nodePeer("crawlee", ["@crawlee/cheerio@3"]);
  const vortal = (model: string) => (url: string) =>
    inScratchFolder((folder) => {
      const file = join(folder, "topic.yaml");
      writeFileSync(file, `name: site\nseeds: [${url}]\ncrawl: { maxPages: 100000 }`);
      const options = ["--data", join(folder, "data"), "--model", model, ...ON_LOOPBACK];
      return runMeasured(process.execPath, [COMMAND, "crawl", file, ...options]);
    });
  const crawlers = {
    Vortal: vortal("none"),
    "Vortal, with vectors": vortal(process.env.VORTAL_MODEL!),
    Scrapy: (url: string) => runMeasured(python, [peer("scrapy_crawl.py"), url]),
    Crawlee: (url: string) => runMeasured(process.execPath, [peer("crawlee-crawl.mjs"), crawlee, url]),
  };
  for (const name of Object.keys(DOCUMENTATION)) {
    const site = await serveDocumentation(name);
    const pages = new Set<number>();
    const memory: Record<string, number> = {};
    const timed = ([crawler, crawl]) => [
      crawler,
      async () => {
        const { seconds, megabytes } = await crawl(site.url);
        const served = site.takeServed().length;
        pages.add(served);
        memory[crawler] = Math.max(memory[crawler] ?? 0, Math.round(megabytes));
        return served / seconds;
      },
    ];
    try {
      console.log(` ${name}`);
      await race("pages/s", rounds, Object.fromEntries(Object.entries(crawlers).map(timed)));
      if (pages.size > 1) throw new Error(`The crawlers did not fetch the same number of pages: ${[...pages]}`);
      console.log(
        `  ${[...pages]} pages each; peak MB: ${Object.entries(memory)
          .map((entry) => entry.join(" "))
          .join(", ")}`,
      );
    } finally {
      await site.stop();
    }
  }
}
