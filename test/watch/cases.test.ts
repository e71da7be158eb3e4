import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { nextRun } from "../../shared/monitor/schedule.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { reply } from "../support/site.ts";
import { travel } from "../support/vortal.ts";
import { each, lines, quotes, table, watching } from "./support.ts";

const PRICE = { price: { row: "tom.com", column: "Price" } };

test("a 403, a 429, a captcha or a waiting room is no change, and the last good copy stays the baseline", async () => {
  const { see } = await watching();
  await see(lines("Open today"));
  const standIns = [
    [reply(403), "blocked"],
    ["<title>Just a moment...</title><p>Verify you are human</p>", "blocked"],
    ['<form><div class="g-recaptcha"></div></form>', "blocked"],
    ["<h1>Thanks for waiting</h1><p>You’re now in line.</p>", "blocked"],
    ["<title>503 Service Unavailable</title>", "failing"],
    [reply(404), "missing"],
    [reply(429, { "retry-after": "0" }), "blocked"],
  ] as const;
  for (const [page, state] of standIns) expect(await see(page)).toMatchObject({ state, changed: false, alerts: [] });
  expect(await see(lines("Open today"))).toMatchObject({ state: "ok", changed: false, alerts: [] });
  expect((await see(lines("Closed today"))).alerts).toHaveLength(1);
});

test("a login that expires breaks the watch, and the baseline stays", async () => {
  const { platform, site, see, alertsOver } = await watching({ cookie: "session=1" });
  site.pages["/login"] = '<h1>Anmelden</h1><form><input name="user"><input type="password"><button>Los</button></form>';
  const expired = reply(302, { location: "/login" });
  await see(lines("Your balance is 5"));
  expect(await see(expired)).toMatchObject({ state: "blocked", changed: false, alerts: [] });
  travel(platform, 11 * MINUTE);
  expect(await alertsOver(expired, expired, lines("Your balance is 5"))).toEqual([
    [],
    [expect.stringContaining("broken")],
    [expect.stringContaining("Recovered")],
  ]);
});

test("statuses that trade places alert, also on a page that is shuffled at every request", async () => {
  const { countsOver } = await watching();
  const board = (...statuses: string[]) =>
    each((request) => {
      const cards = ["API", "Website"].map((name, at) => `<div><h3>${name}</h3><p>${statuses[at]}</p></div>`);
      return (request % 2 ? cards : cards.toReversed()).join("");
    });
  const [well, swapped] = [board("Operational", "Outage"), board("Outage", "Operational")];
  expect(await countsOver(well, well, swapped, swapped)).toEqual([0, 0, 1, 0]);
});

test("an article about captchas, or a form that has one, is a page", async () => {
  const { see } = await watching();
  const article = lines("Sites ask you to verify you are human.", "This is how they do it. ".repeat(80));
  expect((await see(article)).state).toBe("ok");
  expect((await see(`${lines("Write to us. ".repeat(10))}<div class="g-recaptcha"></div>`)).state).toBe("ok");
});

test("a page that stays away is reported once, and once more when it is back", async () => {
  const { platform, countsOver, alertsOver } = await watching();
  expect(await countsOver("Open", reply(403), reply(403), reply(403))).toEqual([0, 0, 0, 0]);
  travel(platform, 11 * MINUTE);
  expect(await alertsOver(reply(403), reply(403), "Open", "Open")).toEqual([
    [expect.stringMatching(/broken.*HTTP 403/)],
    [],
    [expect.stringContaining("Recovered")],
    [],
  ]);
});

test.each([
  ["selector", { css: "table" }],
  ["row", { values: PRICE }],
  ["pattern", { pattern: String.raw`tom\.com \S+ (\S+)`, rules: ["if (not (new(1) > 1)) notify()"] }],
])("a %s that stops matching gives one broken alert, and one when it recovers", async (_, settings) => {
  const { see, alertsOver } = await watching(settings);
  await see(quotes("2"));
  expect(await see(lines("We have moved"))).toMatchObject({
    state: "missing",
    changed: false,
    alerts: [{ rule: null, message: expect.stringMatching(/broken/) }],
  });
  expect(await alertsOver(lines("Still moved"), quotes("2"), quotes("2"))).toEqual([
    [],
    [expect.stringContaining("Recovered")],
    [],
  ]);
});

test("rotating tokens, ids, advertisements, clocks and ages are no change, and hide none beside them", async () => {
  const { see, countsOver, history } = await watching();
  const slogans = ["Buy shoes", "Fly somewhere warm", "New phones now", "Eat well", "Learn French", "Insure cats"];
  let request = 0;
  const page = (stock: number, days: number) =>
    each(() =>
      lines(
        `Ref ${randomUUID()} shows ${stock} in stock`,
        slogans[request++ % slogans.length],
        `Posted ${days} days ago`,
        `Made at ${new Date().toISOString().slice(11, 19)}`,
        `Session id: ${days}f3a9c27be`,
      ),
    );
  expect(await countsOver(page(5, 2), page(5, 2), page(5, 3))).toEqual([0, 0, 0]);
  expect((await see(page(4, 4))).alerts).toMatchObject([{ message: "The text changed: 1 line added, 1 line removed" }]);
  expect((await history())[0].difference).toContainEqual({ kind: "added", text: "4" });
});

test("a value that moves on every request is never masked", async () => {
  const { countsOver } = await watching({ values: PRICE });
  const ticker = each((request) => quotes(`2.${request + 1}`));
  expect(await countsOver(ticker, ticker, ticker)).toEqual([0, 1, 1]);
});

test.each([{}, { values: PRICE }])("a change that is gone on the next request is no alert: %j", async (settings) => {
  const { countsOver, history } = await watching(settings);
  const once = (page: string) => each((request) => (request === 0 ? page : quotes("2")));
  expect(
    await countsOver(quotes("2"), once(quotes("9")), once(lines("Oops")), once(quotes("2") + lines("Sale"))),
  ).toEqual([0, 0, 0, 0]);
  expect((await history())[0].note).toContain("second fetch");
  expect(await countsOver(quotes("9"))).toEqual([1]);
});

test("a change whose second fetch is refused is confirmed by the next check", async () => {
  const { countsOver } = await watching();
  let request = 0;
  const rationed = (...given: Parameters<ReturnType<typeof reply>>) =>
    (request++ % 2 ? reply(403) : each(() => "Closed"))(...given);
  expect(await countsOver("Open", rationed, rationed)).toEqual([0, 0, 1]);
});

test("lines that only change order are not additions", async () => {
  const rules = [
    'if (added()) notify("{added}")',
    'if (reordered()) notify("moved")',
    'if (removed("b")) notify("no b")',
  ];
  const { alertsOver } = await watching({ rules });
  expect(
    await alertsOver(lines("a", "b", "c"), lines("c", "a", "b"), lines("b", "d", "c", "a"), lines("a", "c", "d")),
  ).toEqual([[], ["moved"], ["d"], ["no b"]]);
});

test("the same labelled cell is read after a new row, a new column and a new table before it", async () => {
  const { see } = await watching({ values: PRICE });
  await see(quotes("2.10"));
  const decoy = table(
    [
      ["Name", "Price"],
      ["tom.com", "77"],
    ],
    'id="last-year"',
  );
  const moved = [
    ["Name", "Time", "Price", "Volume"],
    ["new.com", "", "5", "1"],
    ["tom.com", "", "2.10", "1"],
  ];
  const widened = moved.map((row, at) => [row[0], at === 0 ? "Opening price" : "3", ...row.slice(1)]);
  for (const page of [table(moved), decoy + table(moved), table(widened)]) {
    expect(await see(page)).toMatchObject({ state: "ok", changed: false, values: { price: { number: "2.10" } } });
  }
});

test("a number with a unit is numeric, and a numeric rule on n/a or a range reports the watch broken once", async () => {
  const { see, alertsOver } = await watching({
    values: PRICE,
    rules: ['if (percent(price) > 5) notify("up {percent(price)}%")'],
  });
  expect((await see(quotes("$41,250/day"))).values.price.number).toBe("41250");
  expect((await see(quotes("WS 62.5"))).values.price.number).toBe("62.5");
  expect(await see(quotes("n/a"))).toMatchObject({
    state: "failing",
    values: { price: { text: "n/a", number: null } },
    alerts: [{ message: expect.stringMatching(/broken.*not a number/) }],
  });
  expect(await alertsOver(quotes("45–47"), quotes("WS 75"))).toEqual([[], ["Recovered: price is WS 75", "up 20%"]]);
});

test("last and first name the newest of a table's dated rows or columns", async () => {
  const values = { byRow: { table: 1, row: "last", column: "Rate" }, byColumn: { row: "Crude", column: "first" } };
  const { see } = await watching({ values });
  const page = (...rates: number[]) =>
    table([["Date", "Rate"], ...rates.map((rate, day) => [`${day + 1} May`, rate]), ["Total", 99]]) +
    table([
      ["", ...rates.map((_, day) => `${day + 1} May`).reverse()],
      ["Crude", ...rates.toReversed()],
    ]);
  for (const rates of [[7], [7, 8], [7, 8, 6]]) {
    const newest = { number: String(rates.at(-1)) };
    expect((await see(page(...rates))).values).toMatchObject({ byRow: newest, byColumn: newest });
  }
});

test.each([
  ["2027-03-12", ["03-12T12", "03-13T12", "03-14T11", "03-15T11"]],
  ["2027-11-05", ["11-05T11", "11-06T11", "11-07T12", "11-08T12"]],
])("a daily 07:00 keeps to local time, once a day, across the clock change after %s", (start, expected) => {
  let at = Date.parse(start);
  const runs = expected.map(() => {
    at = nextRun({ cron: "0 7 * * *", timezone: "America/New_York" }, at, "");
    return new Date(at).toISOString().slice(5, 13);
  });
  expect(runs).toEqual(expected);
});

test("the history says why a rule did not fire", async () => {
  const { countsOver, history } = await watching({
    values: PRICE,
    rules: ["if (new(price) - old(price) >= 0.1) notify()"],
  });
  await countsOver(quotes("2.00"), quotes("2.05"));
  expect((await history()).map(({ outcomes }) => outcomes[0].why)).toEqual([
    "new(price) - old(price) >= 0.1 is false: 0.05 against 0.1",
    "new(price) - old(price) >= 0.1 is false: there is no old number yet",
  ]);
});
