import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import MiniSearch from "minisearch";
import { Pool } from "undici";
import { STOP_WORDS } from "../../shared/text/stop-words.ts";
import { termsOf } from "../../shared/text/words.ts";
import { mapConcurrently } from "../../shared/work/concurrently.ts";
import { mean, readJsonLines } from "../eval/evaluation.ts";
import { startServe } from "../support/command.ts";
import { type Benchmark, nodePeer, race, seconds, spread } from "./benchmark.ts";
import { bundled } from "./bundled.ts";
import { PASSAGES, randomFrom, withPassages } from "./passages.ts";
import { converse, indexOf, peerFile, startPeer, TOPIC } from "./search-engines.ts";

interface Query {
  words: string[];
  phrase: boolean;
}

type Engine = (queries: Query[]) => Promise<{ seconds: number; tops: number[][] }>;

const CONNECTIONS = 4;
const BY_MEANING = "Vortal, by meaning";
/** Past this, MiniSearch does not fit in Node's heap. */
const MOST_FOR_MINISEARCH = 200_000;

/** The slow engines read whole lists for every query, so a few queries warm them, and they get the start of each round. */
const countsFor = (engine: string) =>
  engine === "FTS5" || engine === "MiniSearch" ? { warmUp: 100, round: 300 } : { warmUp: 3000, round: 1000 };

const typed = ({ words, phrase }: Query) => (phrase ? `"${words.join(" ")}"` : words.join(" "));

/** One to three words of a passage, or two or three in a row. None starts or ends with a stop word. */
function queriesFrom(texts: string[], seed: number, count: number, phrase: (at: number) => boolean): Query[] {
  const random = randomFrom(seed);
  const isTelling = (word: string) => !STOP_WORDS.has(word);
  const queries: Query[] = [];
  while (queries.length < count) {
    const all = texts[random(texts.length)].toLowerCase().split(" ");
    const inRow = phrase(queries.length);
    const start = random(all.length - 3);
    const words = inRow
      ? all.slice(start, start + 2 + (queries.length % 2))
      : Array.from({ length: 1 + (queries.length % 3) }, () => all[random(all.length)]);
    const usable =
      words.every((word) => /^[a-z]+$/.test(word)) && (inRow ? [words[0], words.at(-1)!] : words).every(isTelling);
    if (usable) queries.push({ words, phrase: inRow });
  }
  return queries;
}

/** Eight words in a row, stop words included, which Vortal reads for their meaning too. */
function sentencesFrom(texts: string[], seed: number, count: number): Query[] {
  const random = randomFrom(seed);
  const queries: Query[] = [];
  while (queries.length < count) {
    const start = random(90);
    const words = texts[random(texts.length)]
      .toLowerCase()
      .split(" ")
      .slice(start, start + 8);
    const usable = words.every((word) => /^[a-z]+$/.test(word)) && words.some((word) => !STOP_WORDS.has(word));
    if (usable) queries.push({ words, phrase: false });
  }
  return queries;
}

function miniSearch(file: string): Engine {
  const engine = new MiniSearch({ idField: "_id", fields: ["title", "text"], tokenize: termsOf });
  engine.addAll(readJsonLines(file));
  return async (queries) => {
    const tops: number[][] = [];
    const top = (query: Query) =>
      engine
        .search(typed(query))
        .slice(0, 10)
        .map(({ id }) => Number(id));
    return { seconds: await seconds(() => tops.push(...queries.map(top))), tops };
  };
}

/** Each round has queries that no engine has seen, so that none answers from a cache of results. */
async function raceEngines(engines: Record<string, Engine>, texts: string[], phrase: boolean, rounds: number) {
  const answers: Record<string, number[][]> = {};
  const contenders = {};
  for (const [name, engine] of Object.entries(engines)) {
    await engine(queriesFrom(texts, 1, countsFor(name).warmUp, () => phrase));
    let seed = 2;
    contenders[name] = async () => {
      const { seconds, tops } = await engine(queriesFrom(texts, seed++, countsFor(name).round, () => phrase));
      answers[name] = tops;
      return tops.length / seconds;
    };
  }
  await race("queries a second", rounds, contenders);
  for (const [name, tops] of Object.entries(answers)) {
    const shared = tops.flatMap((top, at) => top.map((id) => Number(answers.Vortal[at].includes(id))));
    const hits = mean(tops.map((top) => top.length)).toFixed(1);
    console.log(`    ${name}: ${hits} hits a query, ${Math.round(100 * mean(shared))}% of them also Vortal's`);
  }
}

async function topTen(file: string, texts: string[], rounds: number) {
  const { best, openEmbeddedStore, openTopic, parseQuery, planOf, preloadIndexes, startRuntime } = await bundled();
  const store = openEmbeddedStore(await indexOf("vortal", file));
  const runtime = startRuntime(store, { config: {}, log: console.error, passive: true });
  await preloadIndexes(runtime.platform);
  const { index } = await openTopic(runtime.platform, TOPIC);
  const peers = { Xapian: "xapian", Tantivy: "tantivy", FTS5: "fts5" } as const;
  const started = await mapConcurrently(Object.entries(peers), 1, async ([name, peer]) => ({
    name,
    ...startPeer(peer, await indexOf(peer, file)),
  }));
  const engines: Record<string, Engine> = {
    async Vortal(queries) {
      // As prose, a query is ranked by its score alone, which is what the peers do.
      const parsed = queries.map((query) => ({
        ...parseQuery(typed(query), index.languages),
        style: "prose" as const,
      }));
      const tops: { document: number }[][] = [];
      const taken = await seconds(async () => {
        for (const query of parsed) tops.push(best(await planOf(index, query), 10));
      });
      const ids = (top) => Promise.all(top.map(async ({ document }) => Number((await index.stored(document)).id)));
      return { seconds: taken, tops: await mapConcurrently(tops, 4, ids) };
    },
  };
  for (const { name, ask } of started)
    engines[name] = async (queries) => JSON.parse(await ask(JSON.stringify(queries)));
  try {
    console.log("  Top ten for a phrase (targets: 4 times Xapian, level with Tantivy)");
    await raceEngines(engines, texts, true, rounds);
    if (PASSAGES <= MOST_FOR_MINISEARCH) engines.MiniSearch = miniSearch(file);
    console.log("  Top ten for any of one to three words (targets: 4 times Xapian, twice Tantivy)");
    await raceEngines(engines, texts, false, rounds);
  } finally {
    for (const { stop } of started) stop();
    await runtime.close();
  }
}

async function raceServers(
  servers: Record<string, string>,
  token: string,
  texts: string[],
  rounds: number,
  firstSeed: number,
) {
  const slowest: Record<string, number[]> = {};
  const contenders = {};
  for (const [name, url] of Object.entries(servers)) {
    let seed = firstSeed;
    const run = async (count: number) => {
      const pool = new Pool(new URL(url).origin, { connections: CONNECTIONS });
      const queries =
        name === BY_MEANING
          ? sentencesFrom(texts, seed++, count)
          : queriesFrom(texts, seed++, count, (at) => at % 5 === 0);
      const ask = async (query: Query) => {
        const path = `/api/topics/${TOPIC}/search?q=${encodeURIComponent(typed(query))}`;
        const { body } = await pool.request({ method: "GET", path, headers: { authorization: `Bearer ${token}` } });
        const { hits } = (await body.json()) as { hits?: { snippet: string }[] };
        if (!hits?.[0]?.snippet) throw new Error(`${name} found nothing for ${typed(query)}`);
      };
      let times: number[] = [];
      const taken = await seconds(async () => {
        times = await mapConcurrently(queries, CONNECTIONS, (query) => seconds(() => ask(query)));
      });
      await pool.close();
      return { rate: count / taken, p99: 1000 * times.sort((a, b) => a - b)[Math.floor(count * 0.99)] };
    };
    await run(countsFor(name).warmUp);
    slowest[name] = [];
    contenders[name] = async () => {
      const { rate, p99 } = await run(countsFor(name).round);
      slowest[name].push(p99);
      return rate;
    };
  }
  await race("queries a second", rounds, contenders);
  for (const [name, times] of Object.entries(slowest)) console.log(`    ${name}: p99 ${spread(times)} ms`);
}

async function overHttp(file: string, texts: string[], rounds: number) {
  const site = createServer(({ url }, response) => {
    const page = Number(url!.slice(1));
    const links = [1, 2].map((child) => `<a href="/${2 * page + child}">more</a>`).join("");
    if (Number.isNaN(page)) response.writeHead(404).end();
    else response.setHeader("content-type", "text/html").end(`<p>${texts[page % texts.length]}</p>${links}`);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const vortal = await startServe([
    "--data",
    await indexOf("vortal-with-vectors", file),
    "--allow-network",
    "127.0.0.0/8",
    "--delay",
    "20ms",
  ]);
  const fts5 = converse(process.execPath, [
    peerFile("fts5-server.mjs"),
    nodePeer("libsql", ["libsql"]),
    join(await indexOf("fts5", file), "fts5.db"),
  ]);
  const call = async (path: string, body?: object) => {
    const init = {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${vortal.token}` },
    };
    return (await fetch(`${vortal.url}api/${path}`, init)).json();
  };
  try {
    const servers = { Vortal: vortal.url, FTS5: await fts5.ask() };
    console.log("  The default ranking with snippets over HTTP (targets: 5 times FTS5, and a lower p99)");
    await raceServers(servers, vortal.token, texts, rounds, 100);
    console.log("  Sentences by words and meaning, against FTS5's keywords (target: as fast)");
    await raceServers({ [BY_MEANING]: vortal.url, FTS5: servers.FTS5 }, vortal.token, texts, rounds, 300);
    const seeds = [`http://127.0.0.1:${(site.address() as AddressInfo).port}/0`];
    await call("topics", { name: TOPIC, seeds, crawl: { maxPages: 1_000_000 } });
    await call(`topics/${TOPIC}/crawl`, {});
    console.log("  The same while Vortal crawls into that index; nothing is written to FTS5's");
    await raceServers(servers, vortal.token, texts, rounds, 200);
    const { pages, crawl } = await call(`topics/${TOPIC}`);
    if (crawl.status !== "running" || pages === PASSAGES) throw new Error("The crawl did not run throughout");
    console.log(`    The crawl added ${pages - PASSAGES} pages.`);
  } finally {
    fts5.stop();
    await vortal.stop();
    site.close().closeAllConnections();
  }
}

const benchmark: Benchmark = ({ data, rounds }) =>
  withPassages(data, async ({ file, texts }) => {
    await topTen(file, texts, rounds);
    await overHttp(file, texts, rounds);
  });

export default benchmark;
