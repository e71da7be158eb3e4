import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND, ON_LOOPBACK, startServe } from "../support/command.ts";
import { pythonPeer, race, spread } from "./benchmark.ts";
import { familyOf, peakMegabytes, runMeasured } from "./measured.ts";
import { CHANGING, HOSTS, serveHosts, WATCHES } from "./watched-hosts.ts";

const CELL = '//tr[th="Route 25"]/td[1]/text()';
/** Half of the watches take the whole text, a quarter a selector's and a quarter one cell, as each tool spells that. */
const KINDS = [
  { vortal: {}, urlwatch: [{ html2text: "re" }] },
  { vortal: { css: "#stories" }, urlwatch: [{ css: "#stories" }, { html2text: "re" }], changedetection: "#stories" },
  { vortal: {}, urlwatch: [{ html2text: "re" }] },
  {
    vortal: { values: { rate: { row: "Route 25", column: "Rate" } } },
    urlwatch: [{ xpath: CELL }],
    changedetection: CELL,
  },
];
const kindOf = (number: number) => KINDS[Math.floor(number / 10) % KINDS.length];

/** With these variables alone, so that no proxy or setting of the shell reaches a peer. */
const run = (command: string, args: string[], variables: Record<string, string> = {}) =>
  runMeasured("env", ["-i", ...Object.entries(variables).map((pair) => pair.join("=")), command, ...args]);

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** `where` gives the command a folder or a server. */
async function prepareVortal(folder: string, urls: string[], where: string[]) {
  const file = join(folder, "watches.json");
  writeFileSync(file, JSON.stringify(urls.map((url, at) => ({ name: `page-${at}`, url, ...kindOf(at).vortal }))));
  const vortal = (...args: string[]) => run(process.execPath, [COMMAND, "watch", ...args, "--json", ...where]);
  await vortal("add", file);
  await vortal("check", "--all");
  return async () => {
    const { stdout, megabytes } = await vortal("check", "--all");
    return { changes: count(stdout, /"changed":true/g), megabytes };
  };
}

/** Each saves the watches and takes its first copies. It gives a function that checks them all once more. */
const CONTENDERS = {
  /** Every run starts a new process, as cron would. */
  "Vortal as a command": (folder: string, urls: string[]) =>
    prepareVortal(folder, urls, ["--data", folder, ...ON_LOOPBACK]),

  /** One process makes all the runs, as it does those of a schedule. */
  async "Vortal as a server"(folder: string, urls: string[], afterwards: (() => unknown)[]) {
    const { url, token, pid, stop } = await startServe(["--data", folder, "--model", "none", ...ON_LOOPBACK]);
    afterwards.push(stop);
    const checkAll = await prepareVortal(folder, urls, ["--server", url, "--token", token]);
    return async () => {
      const { changes } = await checkAll();
      return { changes, megabytes: familyOf(pid).reduce((sum, each) => sum + peakMegabytes(each), 0) };
    };
  },

  /** With its quickest way to get a page's text. Its ten threads cannot be set. */
  async urlwatch(folder: string, urls: string[]) {
    const command = join(pythonPeer("urlwatch-css", ["urlwatch", "cssselect"]), "urlwatch");
    const jobs = urls.map((url, at) => JSON.stringify({ url, filter: kindOf(at).urlwatch }));
    writeFileSync(join(folder, "urls.yaml"), jobs.join("\n---\n"));
    const args = ["urls", "config", "cache"].flatMap((name) => [
      `--${name}`,
      join(folder, `${name}.${name === "cache" ? "db" : "yaml"}`),
    ]);
    const urlwatch = () => run(command, args, { HOME: folder });
    await urlwatch();
    return async () => {
      const { stdout, megabytes } = await urlwatch();
      return { changes: count(stdout, /^CHANGED: /gm), megabytes };
    };
  },

  /** In batch mode with plain HTTP fetches, without its logging and its garbage collection after each check. */
  async "changedetection.io"(folder: string, urls: string[]) {
    const command = join(pythonPeer("changedetection", ["changedetection.io"]), "changedetection.io");
    const env = {
      HOME: folder,
      DISABLE_VERSION_CHECK: "true",
      ALLOW_IANA_RESTRICTED_ADDRESSES: "true",
      EXPLICIT_GC_COLLECT: "false",
      FETCH_WORKERS: "10",
      WORKER_MAX_JOBS: "100000",
    };
    const batch = (args: string[]) =>
      run(command, ["-b", "-d", folder, "-h", "127.0.0.1", "-p", "0", "-l", "ERROR", ...args], env);
    const snapshots = () =>
      readdirSync(folder)
        .map((watch) => join(folder, watch, "history.txt"))
        .reduce((sum, file) => sum + (existsSync(file) ? count(readFileSync(file, "utf8"), /\n/g) : 0), 0);
    // Giving URLs also keeps it from adding its two sample watches of real sites.
    const filterOf = (at: number) => JSON.stringify({ include_filters: [kindOf(at).changedetection ?? []].flat() });
    await batch(urls.flatMap((url, at) => ["-u", url, `-u${at}`, filterOf(at)]));
    return async () => {
      const before = snapshots();
      const { megabytes } = await batch(["-r", "all"]);
      return { changes: snapshots() - before, megabytes };
    };
  },
};

/**
 * A rate runs from a contender's first request to its last, as the hosts see them, so that start-up counts for none.
 * Every run must fetch every page and find exactly the changes that were made.
 */
export default async function benchmark({ rounds }: { rounds: number }) {
  const root = mkdtempSync(join(tmpdir(), "vortal-bench-"));
  const { urls, log, change, close } = await serveHosts();
  const afterwards: (() => unknown)[] = [];
  try {
    for (const nonces of [true, false]) {
      log.nonces = nonces;
      const memory: Record<string, number[]> = {};
      const timed: Record<string, () => Promise<number>> = {};
      for (const [name, prepare] of Object.entries(CONTENDERS)) {
        const folder = join(root, `${name}-${nonces}`);
        mkdirSync(folder);
        const checkAll = await prepare(folder, urls, afterwards);
        memory[name] = [];
        timed[name] = async () => {
          change();
          Object.assign(log, { first: 0, asked: new Set() });
          const { changes, megabytes } = await checkAll();
          if (log.asked.size !== WATCHES || changes !== CHANGING.length) {
            throw new Error(
              `${name} fetched ${log.asked.size} pages and found ${changes} of ${CHANGING.length} changes`,
            );
          }
          memory[name].push(megabytes);
          return WATCHES / ((log.last - log.first) / 1000);
        };
      }
      const kind = nonces ? "whose markup differs on every request" : "that are otherwise the same bytes each time";
      console.log(
        `${WATCHES} pages on ${HOSTS} hosts ${kind}; half by a selector or a cell; ${CHANGING.length} change`,
      );
      const rates = await race("checks/s", rounds, timed);
      for (const peer of ["urlwatch", "changedetection.io"]) {
        const ratios = rates["Vortal as a server"].map((rate, round) => rate / rates[peer][round]);
        console.log(`  Vortal as a server is ${spread(ratios)} times as fast as ${peer}`);
      }
      for (const [name, peaks] of Object.entries(memory))
        console.log(`  ${name.padEnd(22)} ${spread(peaks)} MB at its peak`);
      for (const stop of afterwards.splice(0)) await stop();
    }
  } finally {
    for (const stop of afterwards) await stop();
    close();
    rmSync(root, { recursive: true, force: true });
  }
}
