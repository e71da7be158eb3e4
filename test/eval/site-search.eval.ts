import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { condaPeer } from "../bench/benchmark.ts";
import { freePort } from "../support/free-port.ts";
import type { Figure } from "./evaluation.ts";

const ROOT = join(import.meta.dirname, "../..");
const TARGETS = {
  git: { page: 0.76 },
  postgresql: { page: 0.86, section: 0.52 },
  python: { page: 0.93, section: 0.85 },
};

/** The script beside the data crawls a manual, and scores whatever command it finds as `dist/vortal.js` in `folder`. */
async function score(data: string, manual: string, folder: string, env = {}) {
  const script = join(data, "../tools/site_search.py");
  const { stdout } = await promisify(execFile)("python3", [script, manual], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
  return JSON.parse(stdout.slice(manual.length).replaceAll("'", '"'));
}

/** Starts Meilisearch on loopback, and puts a command in `folder` that has it answer in Vortal's place. */
async function startMeilisearch(folder: string) {
  const address = `127.0.0.1:${await freePort()}`;
  const server = spawn(condaPeer("meilisearch"), ["--no-analytics", "--http-addr", address], {
    cwd: folder,
    stdio: "ignore",
  });
  const ended = once(server, "close");
  const url = `http://${address}`;
  while (!(await fetch(`${url}/health`).catch(() => false))) {
    if (server.exitCode !== null) throw new Error("Meilisearch did not start");
    await sleep(100);
  }
  mkdirSync(join(folder, "dist"));
  const args = JSON.stringify(["--import", "tsx", join(import.meta.dirname, "meilisearch-command.ts"), url]);
  const options = JSON.stringify({ cwd: ROOT, stdio: "inherit" });
  writeFileSync(
    join(folder, "dist/vortal.js"),
    `require("node:child_process").execFileSync(process.execPath, [...${args}, ...process.argv.slice(2)], ${options});`,
  );
  return () => server.kill() && ended;
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "vortal-eval-"));
  const stop = await startMeilisearch(folder);
  try {
    const figures: Figure[] = [];
    for (const [manual, targets] of Object.entries(TARGETS)) {
      const own = await score(data, manual, ROOT);
      const peer = await score(data, manual, folder, { VORTAL_MODEL: "none" });
      for (const [measure, target] of Object.entries(targets)) {
        figures.push({
          label: `${manual}, ${measure}`,
          value: own[measure],
          baseline: `Meilisearch ${peer[measure]}`,
          target: String(target),
        });
      }
      figures.push({
        label: `${manual}, with a typo, as a share of the clean figure`,
        value: own.typo / own.page,
        baseline: `Meilisearch ${(peer.typo / peer.page).toFixed(3)}`,
        target: "0.93",
      });
    }
    return figures;
  } finally {
    await stop();
    rmSync(folder, { recursive: true });
  }
}
