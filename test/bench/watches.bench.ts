import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND, ON_LOOPBACK } from "../support/command.ts";
import { pythonPeer, race, spread } from "./benchmark.ts";
import { runMeasured } from "./measured.ts";

const WATCHES = 1000;
const HOSTS = 50;
/** Before each timed run a tenth of the pages change, spread evenly over the kinds of watch. */
const CHANGING = Array.from({ length: WATCHES / 10 }, (_, at) => at * 10 + (at % 10));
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
const WORDS = "tanker freight crude rate port cargo charter fleet berth route market weekly rose fell steady".split(
  " ",
);

/** About 40 KB: a menu, a script, paragraphs with links, and a table. */
function pageOf(number: number, edition: number) {
  let seed = number + 1;
  const word = () => {
    seed = (seed * 48271) % 2147483647;
    return WORDS[seed % WORDS.length];
  };
  const many = (count: number, make: (at: number) => string) =>
    Array.from({ length: count }, (_, at) => make(at)).join("\n");
  const words = (count: number) => Array.from({ length: count }, word).join(" ");
  return `<!doctype html><html lang="en"><head><title>Report ${number}</title><meta name="csrf" content="NONCE">
<script>${many(100, (at) => `var setting${at} = { name: "${words(2)}", on: true };`)}</script></head><body>
<nav><ul>${many(60, (at) => `<li class="menu-item"><a href="/section/${at}">${words(2)}</a></li>`)}</ul></nav>
<main><h1>Report ${number}</h1><section id="stories"><h2>Edition ${edition}</h2>
${many(50, (at) => `<div class="block"><p>${words(40)} <a href="/story/${at}">${words(3)}</a> ${words(15)}.</p></div>`)}
</section><table><tr><th>Route</th><th>Rate</th><th>Days</th><th>Trend</th></tr>
${many(50, (at) => `<tr><th>Route ${at}</th><td class="n">${at * 7 + (at === 25 ? edition : 0)}</td><td class="n">${at}.5</td><td>${word()}</td></tr>`)}</table>
</main></body></html>`;
}

async function serveHosts() {
  const split = (number: number, edition: number) =>
    pageOf(number, edition)
      .split("NONCE")
      .map((part) => Buffer.from(part));
  const pages = Array.from({ length: WATCHES }, (_, number) => split(number, 0));
  const log = { nonces: true, first: 0, last: 0, asked: new Set<number>() };
  const servers = Array.from({ length: HOSTS }, (_, host) =>
    createServer((request, response) => {
      const number = Number(/^\/page\/(\d+)$/.exec(request.url!)?.[1]);
      if (!pages[number]) return response.writeHead(404).end();
      log.last = performance.now();
      log.first ||= log.last;
      log.asked.add(number);
      const body = Buffer.concat([pages[number][0], Buffer.from(log.nonces ? randomUUID() : ""), pages[number][1]]);
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-length": body.length }).end(body);
    }).listen(0, `127.0.1.${host + 1}`),
  );
  await Promise.all(servers.map((server) => once(server, "listening")));
  const urls = pages.map((_, number) => {
    const { address, port } = servers[number % HOSTS].address() as AddressInfo;
    return `http://${address}:${port}/page/${number}`;
  });
  let edition = 0;
  const change = () => {
    edition++;
    for (const number of CHANGING) pages[number] = split(number, edition);
  };
  const close = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  return { urls, log, change, close };
}

/** With these variables alone, so that no proxy or setting of the shell reaches a peer. */
const run = (command: string, args: string[], variables: Record<string, string> = {}) =>
  runMeasured("env", ["-i", ...Object.entries(variables).map((pair) => pair.join("=")), command, ...args]);

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Each saves the watches and takes its first copies. It gives a function that checks them all once more. */
const CONTENDERS = {
  async Vortal(folder: string, urls: string[]) {
    const file = join(folder, "watches.json");
    writeFileSync(file, JSON.stringify(urls.map((url, at) => ({ name: `page-${at}`, url, ...kindOf(at).vortal }))));
    const vortal = (...args: string[]) =>
      run(process.execPath, [COMMAND, "watch", ...args, "--json", "--data", folder, ...ON_LOOPBACK]);
    await vortal("add", file);
    await vortal("check", "--all");
    return async () => {
      const { stdout, megabytes } = await vortal("check", "--all");
      return { changes: count(stdout, /"changed":true/g), megabytes };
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
  try {
    for (const nonces of [true, false]) {
      log.nonces = nonces;
      const memory: Record<string, number[]> = {};
      const timed: Record<string, () => Promise<number>> = {};
      for (const [name, prepare] of Object.entries(CONTENDERS)) {
        const folder = join(root, `${name}-${nonces}`);
        mkdirSync(folder);
        const checkAll = await prepare(folder, urls);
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
      await race("checks/s", rounds, timed);
      for (const [name, peaks] of Object.entries(memory))
        console.log(`  ${name.padEnd(22)} ${spread(peaks)} MB at its peak`);
    }
  } finally {
    close();
    rmSync(root, { recursive: true, force: true });
  }
}
