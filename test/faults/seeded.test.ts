import { expect, test } from "vitest";
import { localClient } from "../../cli/local.ts";
import { listDocuments } from "../../shared/index/reader.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { mapConcurrently } from "../../shared/work/concurrently.ts";
import { useTinyWorkingSet } from "../crawl/tiny-working-set.ts";
import { html, serveSite } from "../support/site.ts";
import { searchFor, startVortal } from "../support/vortal.ts";
import { FAULTS, NO_FAULTS, unreliableWorkers } from "./unreliable.ts";

const [FIRST_SEED, SEEDS] = [Number(process.env.FIRST_SEED ?? 1), Number(process.env.SEEDS ?? 8)];
const [PAGES, DELAY_MS] = [10, 15];
const RATES = ["110", "120", "130"];

/** Crawls two hosts while a page on one of them is watched through three changes. */
async function play(seed: number, faults: typeof FAULTS) {
  const base = startVortal({ delayMs: DELAY_MS, turnMs: 150, gatherMs: 30 }).platform;
  const { platform, now, mails, met, unexpected, runUntil } = unreliableWorkers(base, seed, faults);
  const api = localClient({ platform, serve: async (request) => request() });
  let rate = "100";
  const arrivals: number[][] = [[], []];
  const urlOf = (page: number) => `${sites[page % 2].url}/${page % PAGES}`;
  const serve = (host: number) => {
    const answer = ({ url }, response) => {
      arrivals[host].push(now());
      const page = Number(url.slice(1));
      response.setHeader("content-type", "text/html");
      response.end(
        Number.isNaN(page)
          ? html("Rate", rate)
          : html(`Story ${page}`, `A story, story${page}.`, [page + 1, page + 3].map(urlOf)),
      );
    };
    return serveSite({ "*": answer, "/robots.txt": answer }, `127.0.0.${host + 1}`);
  };
  const sites = await Promise.all([serve(0), serve(1)]);
  const params = { topic: "stories", watch: "rate" };
  await api.call("POST /api/topics", { body: { name: "stories", seeds: [urlOf(0), urlOf(1)], refresh: "never" } });
  await api.call("POST /api/topics/{topic}/crawl", { params });
  const watch = {
    name: "rate",
    url: `${sites[0].url}/rate`,
    every: "1m",
    values: { rate: { css: "p" } },
    notify: ["me@example.org"],
  };
  await api.call("POST /api/watches", { body: { ...watch, rules: ['if (modified()) notify("Now {rate}")'] } });

  const seen = async () => (await api.call("GET /api/watches/{watch}", { params })).values.rate?.text === rate;
  for (const next of RATES) {
    await runUntil(seen);
    rate = next;
  }
  await runUntil(
    async () => (await seen()) && (await api.call("GET /api/topics/{topic}/crawl", { params })).status === "done",
  );
  await runUntil(() => RATES.every((each) => mails.some(({ text }) => text.includes(`Now ${each}`))));

  const { documents } = await listDocuments(platform, (await getTopic(platform, "stories")).id, 100);
  const gaps = arrivals.flatMap((times) => times.slice(1).map((at, i) => at - times[i]));
  const outcome = {
    index: documents.map(({ id, title, text, relevance }) => [new URL(id).pathname, title, text, relevance]).sort(),
    hits: (await searchFor(api, "stories", "story")).total,
    alerts: (await api.call("GET /api/alerts")).alerts.map(({ subject }) => subject),
    tooSoon: gaps.filter((gap) => gap < DELAY_MS),
    unexpected,
  };
  return { outcome, met };
}

test(`under ${SEEDS} seeds of faults, the index is that of a clean run, no alert is lost and no pace is broken`, {
  timeout: 60_000 + SEEDS * 5000,
}, async () => {
  const clean = (await play(0, NO_FAULTS)).outcome;
  expect(clean).toMatchObject({ hits: PAGES, alerts: RATES.map((rate) => `rate: Now ${rate}`).reverse(), tooSoon: [] });

  const seeds = Array.from({ length: SEEDS }, (_, i) => FIRST_SEED + i);
  const tryOut = async (seed: number) => {
    const { outcome, met } = await play(seed, FAULTS);
    expect.soft(outcome, `seed ${seed}`).toEqual(clean);
    return met;
  };
  const half = Math.ceil(SEEDS / 2);
  const met = await mapConcurrently(seeds.slice(0, half), 16, tryOut);
  // The other half meet their faults in checkpoints too.
  useTinyWorkingSet();
  met.push(...(await mapConcurrently(seeds.slice(half), 16, tryOut)));

  for (const fault of Object.keys(FAULTS))
    expect(
      met.some((counts) => counts[fault] > 0),
      fault,
    ).toBe(true);
});
