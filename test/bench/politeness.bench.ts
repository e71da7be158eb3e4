import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND } from "../support/command.ts";
import { serveLabelledWeb } from "../support/labelled-web.ts";
import { inScratchFolder, runMeasured } from "./measured.ts";

const PACE_MS = 1000;
/** Enough for a focused crawl to have all 50 hosts busy. */
const FOCUSED_PAGES = 2000;

/** Crawls at the default pace, and returns when each host was asked, by the server's own log. */
async function crawlPolitely(
  data: string,
  hosts: number,
  latencyMs: number,
  topicOf: (task) => object,
  more: string[] = [],
) {
  const web = await serveLabelledWeb(data, hosts, latencyMs);
  try {
    const topic = { name: "polite", ...topicOf(await web.ask("task", "Science.Biology.Birds")) };
    const { megabytes } = await inScratchFolder((folder) => {
      writeFileSync(join(folder, "topic.yaml"), JSON.stringify(topic));
      const options = ["--data", join(folder, "data"), "--allow-network", "127.0.0.0/8"];
      return runMeasured(process.execPath, [COMMAND, "crawl", join(folder, "topic.yaml"), ...options, ...more]);
    });
    const byHost = new Map<string, number[]>();
    for (const [at, host] of await web.ask("log")) byHost.set(host, [...(byHost.get(host) ?? []), at]);
    const times = [...byHost.values()];
    const closest = Math.min(...times.flatMap((each) => each.slice(1).map((at, i) => at - each[i])));
    console.log(
      `  ${times.flat().length} requests to ${times.length} hosts; the closest two to one host were ${closest} ms apart`,
    );
    console.log(`  the process held at most ${Math.round(megabytes)} MB`);
    if (closest < PACE_MS) throw new Error("The pace was broken");
    return times;
  } finally {
    web.stop();
  }
}

export default async function benchmark({ data }) {
  const focused = ({ terms, seeds }) => ({
    positive: terms,
    seeds,
    crawl: { maxPages: FOCUSED_PAGES, render: "never" },
  });
  for (const options of [[], ["--model", "none"]]) {
    console.log(` a focused crawl of 50 hosts, ${options.length > 0 ? "without" : "with"} the sentence model`);
    const requests = (await crawlPolitely(data, 50, 0, focused, options)).flat();
    console.log(`  it took ${(Math.max(...requests) - Math.min(...requests)) / 1000} s`);
  }

  console.log(" a breadth-first crawl of 250 hosts with 100 ms of latency");
  const crawl = { scope: "web", order: "breadth-first", maxPages: 100_000, render: "never" };
  const times = await crawlPolitely(data, 250, 100, ({ seeds }) => ({ seeds, crawl }));
  const [first, last] = [Math.min(...times.flat()), Math.max(...times.flat())];
  const busiest = times.reduce((most, each) => (each.length > most.length ? each : most));
  const least = (busiest.length - 1) * PACE_MS;
  const share = (ms: number) => `${((100 * least) / ms).toFixed(1)}%`;
  console.log(
    `  it took ${(last - first) / 1000} s, and its busiest host alone needs ${least / 1000} s: ${share(last - first)} of the limit`,
  );
  console.log(
    `  that host was found after ${(busiest[0] - first) / 1000} s, and from then on the crawl ran at ${share(last - busiest[0])}`,
  );
}
