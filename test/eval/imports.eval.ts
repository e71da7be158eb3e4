import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { inScratchFolder } from "../bench/measured.ts";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import type { Figure } from "./evaluation.ts";
import { CASES as CHANGEDETECTION } from "./imports/changedetection-cases.ts";
import type { Case } from "./imports/pages.ts";
import { startChangedetection, startUrlwatch } from "./imports/peers.ts";
import { CASES as URLWATCH } from "./imports/urlwatch-cases.ts";

const ROUNDS = 3;

async function serveCases(cases: Case[]) {
  const texts = cases.map(({ page }) => page.text);
  const posts: number[] = [];
  const server = createServer(async (request, response) => {
    const [{ method, headers, url }, body] = [request, await text(request)];
    const at = Number(/^\/(\d+)$/.exec(url)?.[1]);
    const topic = /case-(\d+)/.exec(url + body);
    if (topic) return response.end(String(posts.push(Number(topic[1]))));
    if (!cases[at] || cases[at].admits?.({ method, headers, body }) === false) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": `${cases[at].page.type}; charset=utf-8` }).end(texts[at]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function edit(round: number) {
    for (const [at, { name, edits }] of cases.entries()) {
      const [before, [old, next]] = [texts[at], edits[round]];
      texts[at] = before.replace(old, next);
      if (old && texts[at] === before) throw new Error(`Edit ${round + 1} of "${name}" changes nothing`);
    }
  }
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, takePosts: () => posts.splice(0), edit, close };
}

/** A watch agrees with the peer's if both alert, or both stay silent, after every one of its edits. */
async function compare(
  peerName: string,
  start: typeof startUrlwatch,
  cases: Case[],
  folder: string,
): Promise<Figure[]> {
  const site = await serveCases(cases);
  const peer = await start(folder, cases, site).catch((error) => {
    site.close();
    throw error;
  });
  async function vortal(...args: string[]) {
    const ended = await runCommand([...args, "--json", "--data", join(folder, "vortal"), ...ON_LOOPBACK]);
    if (ended.status !== 0) throw new Error(ended.stderr);
    return ended.lines;
  }
  try {
    const imported = await vortal("watch", "import", peer.file);
    const caseOf = (name: string) => cases.findIndex((one) => one.name.replaceAll(" ", "-") === name);
    async function check() {
      const results = await vortal("watch", "check", "--all");
      for (const { name } of imported.filter(({ kind }) => kind === "price")) await vortal("price", "check", name);
      const broken = results.filter(({ state }) => state !== "ok");
      for (const { name, reason } of broken) console.log(`  ${name} is broken: ${reason}`);
      const alerted = results.filter(({ alerts }) => alerts.length > 0).map(({ name }) => caseOf(name));
      // The backup names a channel for each watch, so there it is the posts that count.
      return start === startUrlwatch ? alerted : site.takePosts();
    }
    const differing = new Set(await check());
    let alerts = 0;
    for (let round = 0; round < ROUNDS; round++) {
      site.edit(round);
      const [theirs, ours] = [new Set(await peer.check()), new Set(await check())];
      alerts += theirs.size;
      for (const [at, { name }] of cases.entries()) {
        if (theirs.has(at) === ours.has(at)) continue;
        differing.add(at);
        console.log(`  ${name}: only ${ours.has(at) ? "Vortal" : peerName} alerts on edit ${round + 1}`);
      }
    }
    const named = imported.filter(({ name, notes }) => differing.has(caseOf(name)) && notes.length > 0);
    for (const { name, notes } of imported) if (notes.length > 0) console.log(`  ${name}: ${notes.join(" ")}`);
    return [
      {
        label: `${peerName}: of ${cases.length} watches, alert as it does`,
        value: cases.length - differing.size,
        baseline: `it alerts on ${alerts} of ${ROUNDS * cases.length} edits`,
        target: String(Math.ceil(0.95 * cases.length)),
      },
      { label: "  of the others, named by the import", value: named.length, target: String(differing.size) },
    ];
  } finally {
    await peer.stop();
    site.close();
  }
}

export default async function evaluate() {
  return [
    ...(await inScratchFolder((folder) => compare("urlwatch", startUrlwatch, URLWATCH, folder))),
    ...(await inScratchFolder((folder) =>
      compare("changedetection.io", startChangedetection, CHANGEDETECTION, folder),
    )),
  ];
}
