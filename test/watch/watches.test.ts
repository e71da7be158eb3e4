import { expect, test, vi } from "vitest";
import { nextRun } from "../../shared/monitor/schedule.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { DAY, HOUR, MINUTE } from "../../shared/text/duration.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { backup } from "../../shared/watch/backup.ts";
import { partitionOf } from "../../shared/watch/history/parts.ts";
import { sweepWatches } from "../../shared/watch/history/retention.ts";
import { getWatch } from "../../shared/watch/store.ts";
import { sendDue } from "../../shared/work/due.ts";
import { reply } from "../support/site.ts";
import { collect, settle, startVortal, travel } from "../support/vortal.ts";
import { lines, quotes, watching } from "./support.ts";

const values = { price: { row: "tom.com", column: "Price" } };

async function tickAfter(platform: Platform, ms: number) {
  travel(platform, ms);
  await sendDue(platform, platform.now());
  await settle(platform);
}

async function exported(platform: Platform) {
  const records: unknown[] = [];
  let cursor: string | undefined;
  do {
    const page = await backup.export(platform, cursor);
    expect(JSON.stringify(page).length).toBeLessThan(3 * 2 ** 20);
    records.push(...JSON.parse(JSON.stringify(page.records)));
    cursor = page.next;
  } while (cursor);
  return records;
}

test("after downtime each watch runs once, watches of one page share a fetch, and a paused one waits", async () => {
  const { api, platform, site, params, save } = await watching({ every: "1w" });
  site.pages["/page"] = quotes("2");
  await save({ name: "same page", values });
  await save({ name: "paused", url: `${site.url}/other` });
  await api.call("POST /api/watches/{watch}/pause", { params: { watch: "paused" } });
  await tickAfter(platform, 30 * DAY);
  expect(site.paths()).toEqual(["/page"]);
  const { watches, scheduleKept } = await api.call("GET /api/watches");
  expect(watches).toMatchObject([
    { name: "paused", state: "new", paused: true },
    { state: "ok", values: { price: { number: "2" } } },
    { name: params.watch, state: "ok" },
  ]);
  expect(watches[2].nextRunAt).toBe(nextRun({ every: "1w" }, watches[2].checkedAt!, watches[2].url));
  expect(scheduleKept).toBe(false);
  await api.call("POST /api/watches/{watch}/resume", { params: { watch: "paused" } });
  await tickAfter(platform, MINUTE);
  expect(site.paths()).toContain("/other");
});

test.each([
  [{ every: "30s" }, /every: must be from 1m/],
  [{ cron: "0 7 * *" }, /cron: must be five fields/],
  [{ cron: "0 7 * * *", timezone: "Mars/Base" }, /timezone/],
  [{ pattern: "(a" }, /b: pattern: missing closing \)/],
  [{ pattern: "(?=a)" }, /look-arounds/],
  [{ css: "p[" }, /css: "p\[" is not a CSS selector/],
  [{ css: "p:nope" }, /not a CSS selector/],
  [{ values: { a: { column: 2 } } }, /values, a: a cell needs a row/],
  [{ values: { a: { json: "$.a[" } } }, /is not a JSON path/],
  [{ rules: ["if (new(2) > 1) notify()"] }, /rules, entry 1, column 9: .*\n {2}if \(new\(2\).*\n {10}\^$/],
  [{ notify: "team" }, /known webhook/],
  [{ name: "a" }, /given twice/],
])("%j is refused, and the sound watch beside it is not saved", async (settings, message) => {
  const { api } = startVortal();
  const body = [
    { name: "a", url: "http://127.0.0.1:9/" },
    { name: "b", url: "http://127.0.0.1:9/", ...settings },
  ];
  await expect(api.call("POST /api/watches", { body })).rejects.toThrow(message);
  expect((await api.call("GET /api/watches")).watches).toEqual([]);
});

test("a URL that robots.txt bars is said to be so when it is saved, and one watch can lift that", async () => {
  const { platform, site, save, see } = await watching();
  site.pages["/robots.txt"] = reply(200, {}, "User-agent: *\nDisallow: /page");
  travel(platform, 2 * DAY);
  expect(await save()).toEqual([{ name: "w", warning: expect.stringContaining("ignoreRobots: true") }]);
  expect(await see("Open")).toMatchObject({ state: "blocked", reason: "barred by robots.txt" });
  expect(site.paths()).toEqual([]);
  expect(await save({ ignoreRobots: true })).toEqual([]);
  expect((await see()).state).toBe("ok");
});

test("where there is no Chromium, saving a watch that needs one says so", async () => {
  vi.stubEnv("VORTAL_BROWSER", "/nowhere/chromium");
  const { save, see } = await watching({ browser: true });
  expect(await save()).toMatchObject([{ warning: expect.stringContaining("needs a browser") }]);
  expect(await see("Open")).toMatchObject({ state: "failing", reason: expect.stringContaining("needs a browser") });
  vi.unstubAllEnvs();
});

test("a login is sent to its own site and shown nowhere, and a restore pauses the watch that needs it", async () => {
  const { api, platform, site, params, save, see, logged } = await watching();
  const login = {
    url: `${site.url.replace("//", "//ann:s3cret@")}/page`,
    cookie: "id=s3cret",
    headers: { "X-Key": "s3cret" },
  };
  await save(login);
  const shown = await api.call("GET /api/watches/{watch}", { params });
  await api.call("POST /api/watches", { body: shown.definition });
  await see("Welcome");
  expect(site.requests.at(-1)!.headers).toMatchObject({
    cookie: "id=s3cret",
    "x-key": "s3cret",
    authorization: `Basic ${btoa("ann:s3cret")}`,
  });
  const elsewhere = { ...shown.definition, url: "http://127.0.0.2:9/" };
  await expect(api.call("POST /api/watches", { body: elsewhere })).rejects.toThrow("Give it again");
  const records = await exported(platform);
  expect(JSON.stringify([shown, records, logged, await api.call("GET /api/watches")])).not.toMatch(/s3cret|Basic /);

  const restored = startVortal();
  expect(await backup.restore(restored.platform, records)).toEqual([expect.stringContaining("w is paused")]);
  await expect(restored.api.call("POST /api/watches/{watch}/resume", { params })).rejects.toThrow("lost its login");
  const { watches } = await restored.api.call("POST /api/watches", { body: { name: "w", ...login } });
  expect(watches).toMatchObject([{ paused: false, state: "ok" }]);
});

test("a backup carries the history, the downloads and the baseline, however large the page", async () => {
  const { platform, site, params, see, history } = await watching({
    values,
    rules: ["if (modified()) download(); notify()"],
  });
  const bulk = Array.from({ length: 100_000 }, () => crypto.randomUUID()).join("");
  await see(quotes("1"));
  await see(`${quotes("2")}<!--${bulk}-->`);
  const { api, platform: other } = startVortal();
  const records = await exported(platform);
  for (const record of [...records, ...records]) expect(await backup.restore(other, [record])).toEqual([]);
  expect((await api.call("GET /api/watches/{watch}/history", { params })).versions).toEqual(await history());
  const page = await api.request("GET /api/watches/{watch}/history/{version}/page", {
    params: { ...params, version: "2" },
  });
  expect((await page.text()).includes(bulk)).toBe(true);
  site.pages["/page"] = quotes("3");
  const [checked] = await collect(api.results(await api.call("POST /api/watches/{watch}/check", { params })));
  expect(checked.alerts).toMatchObject([{ message: "price went from 2 to 3" }]);
});

test("an edit keeps the history, runs only the new rule, and is never taken for a change", async () => {
  const rules = ["if (price > 1) notify()", "if (modified()) notify()"];
  const { save, see, alertsOver, history } = await watching({ values, rules });
  await see(quotes("2", "50"));
  await save({ rules: [...rules, 'if (price < 5) notify("cheap")'] });
  expect(await alertsOver(quotes("2", "50"), quotes("2", "50"))).toEqual([["cheap"], []]);
  await save({ values: { price: { row: "tom.com", column: "Volume" } }, rules: rules.slice(1) });
  expect(await see()).toMatchObject({ changed: false, values: { price: { number: "50" } }, alerts: [] });
  expect(await history()).toHaveLength(3);
});

test("a draft is replayed over the stored pages, with values that the watch never had, and sends nothing", async () => {
  const { api, site, countsOver, history } = await watching();
  await countsOver(...["1", "3", "1", "4", "5"].map((price) => quotes(price)));
  const body = { name: "w", url: `${site.url}/page`, values, rules: ["if (crosses(price, 2)) notify()"] };
  const [result] = await collect(api.results(await api.call("POST /api/watch-drafts/test", { body })));
  expect(result).toMatchObject({ state: "ok", values: { price: { number: "5" } }, replay: { versions: 5, total: 3 } });
  expect(await history()).toHaveLength(5);
});

test("a draft's mistakes come with their places, and its page as an inert copy", async () => {
  const { api, site } = await watching();
  site.pages["/page"] = '<p id="a" onclick="steal()">Text</p><script>steal()</script>';
  const body = { url: `${site.url}/page`, every: "1h", values, rules: ["if (cost > 1) notify()"] };
  const { faults, names, nextRuns } = await api.call("POST /api/watch-drafts/validate", { body });
  expect({ faults, names }).toMatchObject({ faults: [{ path: ["rules", 0], offset: 4 }], names: ["price"] });
  expect(nextRuns[1] - nextRuns[0]).toBe(HOUR);
  const [{ html }] = await collect(api.results(await api.call("POST /api/watch-drafts/copy", { body })));
  expect(html).toContain('<p id="a">Text</p>');
  expect(html).not.toContain("steal");
});

test("a version differs from the last word by word, and a series stays text in a spreadsheet", async () => {
  const { api, params, countsOver } = await watching({ pattern: "rate is (.+)", rules: ["if (added()) notify()"] });
  await countsOver(lines("Report", "The rate is $1,000"), lines("Report", "The rate is =cmd()"));
  const { difference } = await api.call("GET /api/watches/{watch}/history/{version}", {
    params: { ...params, version: "2" },
  });
  expect(difference.slice(-4)).toEqual([
    { kind: "same", text: "\nReport\nThe rate is " },
    { kind: "removed", text: "$1,000" },
    { kind: "added", text: "=cmd()" },
    { kind: "same", text: "\n" },
  ]);
  expect(await (await api.request("GET /api/watches/{watch}/series.csv", { params })).text()).toMatch(
    /^time,1\r\n\S+Z,1000\r\n\S+Z,'=cmd\(\)\r\n$/,
  );
});

test("after a year only the baseline and the downloads are left, and removing the watch frees those", async () => {
  const { api, platform, params, countsOver, history } = await watching({
    values,
    rules: ["if (price == 2) download()"],
  });
  await countsOver(quotes("1"), quotes("2"), quotes("3"), quotes("4"));
  await sweepWatches(platform);
  expect(await history()).toHaveLength(4);
  travel(platform, 366 * DAY);
  await sweepWatches(platform);
  expect(await history()).toMatchObject([{ version: 4 }]);
  const kept = await api.request("GET /api/watches/{watch}/history/{version}/page", {
    params: { ...params, version: "2" },
  });
  expect(await kept.text()).toBe(quotes("2"));
  const partition = partitionOf((await getWatch(platform, "w")).id);
  expect((await platform.table.query(partition)).items).toHaveLength(5);
  await api.call("DELETE /api/watches/{watch}", { params });
  await tickAfter(platform, MINUTE);
  for (const pk of [partition, "watch", "task/watch.check"]) expect((await platform.table.query(pk)).items).toEqual([]);
});

test("checks, differences and drafts hand even a small page to a step, and one past its limits fails alone", async () => {
  const { api, platform, site, params, see } = await watching();
  await see(lines("Open"));
  await see(lines("Shut"));
  platform.compute = () => Promise.reject(new Refusal("it takes more than 30 seconds to read", "too-large"));
  const failed = { state: "failing", reason: expect.stringContaining("30 seconds") };
  expect(await see(lines("Open"))).toMatchObject({ ...failed, changed: false });
  const body = { name: "w", url: `${site.url}/page` };
  expect(await collect(api.results(await api.call("POST /api/watch-drafts/test", { body })))).toMatchObject([failed]);
  const version = api.call("GET /api/watches/{watch}/history/{version}", { params: { ...params, version: "2" } });
  await expect(version).rejects.toThrow("30 seconds");
});
