import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ON_LOOPBACK } from "../support/command.ts";
import { freePort } from "../support/free-port.ts";
import { median, spread } from "./benchmark.ts";
import { bundled } from "./bundled.ts";
import { inScratchFolder, runMeasured } from "./measured.ts";

const SIZES = (process.env.PAGES ?? "3000,300000").split(",").map(Number);
/** The pages that a turn fetches. At 2% of the smaller crawl, its verdicts would be revised, which flatters the larger. */
const FETCHED = (process.env.FETCHED ?? "1,50").split(",").map(Number);
/** The pages since the last checkpoint: half of the most that a turn leaves. */
const TAIL = 100;
const [HOSTS, WEB_PAGES] = [Number(process.env.HOSTS ?? 100), 10_000_000];
const VORTAL = join(import.meta.dirname, "../../dist/vortal.js");

/** A new process resumes a focused crawl of each size, on a copy of its store. */
export default async function benchmark({ rounds }) {
  const port = await freePort();
  const script = join(import.meta.dirname, "peers/generated-web.mjs");
  const web = spawn(process.execPath, [script, ...[port, HOSTS, WEB_PAGES].map(String)]);
  await once(web.stdout, "data");
  const urlOf = (page: number) => `http://127.0.0.${1 + ((page % WEB_PAGES) % HOSTS)}:${port}/${page % WEB_PAGES}`;
  const words: string[] = await (await fetch(`http://127.0.0.1:${port}/words`)).json();
  const definition = {
    name: "web",
    defining: [words[0]],
    positive: [words[1500], words[2000], words[2500]],
    seeds: [0, 1, 2, 3, 4].map(urlOf),
    crawl: { scope: "web" },
  };
  const { generateLane } = await bundled<typeof import("./generated-lane.ts")>("generated-lane");
  await inScratchFolder(async (scratch) => {
    const [file, copy] = [join(scratch, "web.json"), join(scratch, "copy")];
    writeFileSync(file, JSON.stringify(definition));
    for (const pages of SIZES) {
      const folder = join(scratch, String(pages));
      const { urls, chunks } = await generateLane({ folder, definition, pages, tail: TAIL, urlOf });
      const megabytes = Number.parseInt(execFileSync("du", ["-sm", folder], { encoding: "utf8" }), 10);
      console.log(`  ${pages} pages of 20 links: ${urls} URLs in ${chunks} chunks, ${megabytes} MB before any sweep`);
    }
    for (const fetched of FETCHED) {
      const turns = SIZES.map(() => ({ seconds: [], cpuSeconds: [], megabytes: [] }));
      for (let round = 0; round < rounds; round++) {
        for (const [at, pages] of SIZES.entries()) {
          rmSync(copy, { recursive: true, force: true });
          cpSync(join(scratch, String(pages)), copy, { recursive: true });
          // Or the turn's first write would wait for the copy to reach the disk.
          execFileSync("sync");
          const options = ["--data", copy, "--model", "none", "--max-pages", String(fetched), ...ON_LOOPBACK];
          const turn = await runMeasured(process.execPath, [VORTAL, "crawl", file, ...options]);
          if (!turn.stdout.includes(`: ${fetched} fetched`)) throw new Error(turn.stdout + turn.stderr);
          for (const measure in turns[at]) turns[at][measure].push(turn[measure]);
        }
      }
      for (const [at, turn] of turns.entries()) {
        const figures = Object.entries({ seconds: "s", cpuSeconds: "CPU s", megabytes: "MB" }).map(
          ([measure, unit]) => {
            const ratio = at === 0 ? "" : `, ${(median(turn[measure]) / median(turns[0][measure])).toFixed(2)} times`;
            return `${spread(turn[measure])} ${unit}${ratio}`;
          },
        );
        console.log(`  ${fetched} more after ${SIZES[at]}: ${figures.join("; ")}`);
      }
    }
  }).finally(() => web.kill());
}
