import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCommand, startCommand } from "../support/command.ts";
import { startDemo } from "../support/demo.ts";
import { serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";

/** Points every place where the demo could write at one empty folder. */
function confined() {
  const folder = temporaryFolder();
  return { folder, env: { TMPDIR: folder, VORTAL_DATA: folder } };
}

test("off a terminal the demo shows search results, exits, and leaves nothing behind", async () => {
  const { folder, env } = confined();
  const { status, stdout, stderr } = await runCommand(["demo"], env);
  expect(status).toBe(0);
  expect(stdout).toContain("1. Tanker rates climb");
  expect(stderr).toMatch(/off topic[\s\S]*robots\.txt|robots\.txt[\s\S]*off topic/);
  expect(readdirSync(folder)).toEqual([]);
});

test("the demo's web app opens onto a crawled topic, a watch and a price watch, each with a history", async () => {
  const { folder, env } = confined();
  const demo = await startDemo(env);
  onTestFinished(async () => void (await demo.stop()));
  const get = async (path: string) =>
    (await fetch(`${demo.url}api/${path}`, { headers: { authorization: `Bearer ${demo.token}` } })).json();

  expect((await get("topics/shipping")).pages).toBeGreaterThan(10);
  expect((await get("topics/shipping/search?q=haddock")).total).toBe(0);
  const { points } = await get("watches/tanker rates/series");
  expect(new Set(points.map(({ at }) => new Date(at).toISOString().slice(0, 10))).size).toBeGreaterThanOrEqual(9);
  const { offers, rejected } = await get("prices/marine-radio");
  expect(offers.map(({ amount }) => Number(amount))).toEqual([189, 209, 215.95]);
  expect(rejected).toMatchObject([{ url: `${demo.site}shops/case.html` }]);
  expect((await get("prices/marine-radio/history")).series[0].points).toHaveLength(4);
  expect(new Set((await get("alerts")).alerts.map(({ source }) => source.kind))).toEqual(new Set(["watch", "price"]));
  const [word, german, section] = await Promise.all(
    ["laytime", "lang:de VLCC", "hires"].map(async (q) => (await get(`topics/shipping/search?q=${q}`)).hits[0]),
  );
  expect([word.url, german.url, section.section.url]).toEqual(
    ["laytime.docx", "hamburg.html", "charters.html#time"].map((path) => demo.site + path),
  );
  expect(await get("home?since=7d")).toMatchObject({
    topics: [{ name: "galley" }, { name: "shipping" }],
    watches: { changed: 4 },
    prices: { fell: [{ name: "marine-radio" }] },
    broken: [{ name: "tides" }],
  });
  const news = await runCommand(["news", "--since", "7d", "--server", demo.url, "--token", demo.token]);
  expect(news.stdout).toMatch(/watch tides: HTTP 404.*New in shipping.*vlcc 53,400.*189\.00 USD, was 224\.50/s);

  expect((await demo.stop()).status).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});

test.each(["its store opens", "it crawls"])(
  "stopped as %s, the demo ends quietly and leaves nothing behind",
  async (when) => {
    const { folder, env } = confined();
    const { child, output, ended } = startCommand(["demo", "--serve"], env);
    onTestFinished(() => void child.kill());
    const hasCome = () => (when === "it crawls" ? output.stderr.includes("Crawling") : readdirSync(folder).length > 0);
    await vi.waitUntil(hasCome, { timeout: 60_000, interval: 5 });
    child.kill("SIGTERM");
    const { status, stderr } = await ended;
    expect(stderr).not.toMatch(/abort|retrying|error|stopping/i);
    expect([status, readdirSync(folder)]).toEqual([0, []]);
  },
);

test("a port that is taken is named, and nothing is left behind", async () => {
  const { folder, env } = confined();
  const { port } = new URL((await serveSite({})).url);
  const { status, stderr } = await runCommand(["demo", "--port", port], env);
  expect([status, readdirSync(folder)]).toEqual([1, []]);
  expect(stderr).toContain(`port ${port}`);
});
