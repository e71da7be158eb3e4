import { expect, test } from "vitest";
import { faultsOf } from "../../shared/watch/check/plan.ts";
import { define, read } from "./extracting.ts";
import { lines, table, watching } from "./support.ts";

const PAGE = `<h1 lang=en>Berths <small>today</small></h1>${table([
  ["Ada", "1.250"],
  ["Bea", "4"],
])}<p class=ad>Buy <a href="/rope?utm_source=x">rope</a></p>`;

test.each([
  ["//h1", "Berths today"],
  ["//h1/text()", "Berths"],
  ["//H1/@lang", "en"],
  ["/html/body/table/tbody/tr[2]/td[2]", "4"],
  ["//table/tr[td='Ada']/td[2]", "1.250"],
  ["//td[contains(lower-case(text()), 'bea')]/following-sibling::td", "4"],
  ["//a/@href | //h1/small", "today\n/rope?utm_source=x"],
  ["count(//tr)", "2"],
  ["//blink", "v: nothing matches //blink"],
])("the XPath %s reads %j", async (xpath, text) => {
  const { values, faults } = await read(PAGE, { values: { v: { xpath } } });
  expect(values.v?.text ?? faults.v).toBe(text);
});

test.each(["//entry/m:rate", "//atom:entry/m:rate/text()", "//*[local-name()='rate' and namespace-uri()='urn:m']"])(
  "%s reads XML with namespaces",
  async (xpath) => {
    const xml = '<feed xmlns="urn:atom" xmlns:m="urn:m"><entry><rate>0</rate><m:rate>62</m:rate></entry></feed>';
    expect((await read(xml, { xpath }, "application/xml")).text).toBe("62");
  },
);

test.each([
  [{ xpath: "//tr", css: "h1", ignore: ["//small", "(//tr)[1]"] }, "Berths\nBea 4"],
  [{ ignoreLines: ["(?i)^buy", "\\d\\.\\d"] }, "Berths today\nBea 4"],
  [{ css: "p", links: true }, "Buy rope (https://harbour.example/rope)"],
  [{ css: "h1", text: "source" }, '<h1 lang="en">Berths <small>today</small></h1>'],
  [{ filters: [{ keep: "\\d" }, { replace: "(\\w+) (\\S+)", with: "$2=$1" }] }, "1.250=Ada\n4=Bea"],
  [{ filters: [{ extract: "\\b([AB])\\w+" }, "sort", "unique"] }, "A\nB"],
  [{ filters: [{ extract: "Sold out" }] }, ""],
])("with %j the text is %j", async (settings, text) => {
  const found = await read(PAGE, settings, "text/html", undefined, "https://harbour.example/");
  expect([found.text, found.faults]).toEqual([text, {}]);
});

test("parts of JSON are its text", async () => {
  const json = '{"at":1,"ships":[{"name":"Ada"},{"name":"Bea"}],"open":true}';
  expect((await read(json, { json: ["ships[*].name", "open"] }, "application/json")).text).toBe("Ada\nBea\ntrue");
});

test("a watch of the main text passes over the menu and the footer", async () => {
  const story = "The harbour board met on Monday and agreed to deepen the eastern channel before the winter storms.";
  const page = (menu: string, end: string) =>
    `<nav><a href=/>Home</a> <a href=/a>${menu}</a></nav><article><h1>Dredging</h1>${lines(story, story + end)}</article><footer>© ${menu}</footer>`;
  const { countsOver } = await watching({ text: "main" });
  expect(await countsOver(page("Tides", ""), page("Ferries", ""), page("Ferries", " Work starts soon."))).toEqual([
    0, 0, 1,
  ]);
});

test("an edit that ignores lines is no change, and those lines then raise no alert", async () => {
  const { countsOver, save } = await watching();
  await countsOver(lines("Open", "Visitors: 1"));
  await save({ ignoreLines: "^Visitors" });
  expect(await countsOver(lines("Open", "Visitors: 2"), lines("Shut", "Visitors: 3"))).toEqual([0, 1]);
});

test("mistakes in paths and patterns are refused with their place", async () => {
  const faults = await faultsOf(
    define({
      xpath: "//a[",
      ignoreLines: ["("],
      items: { css: "li", link: "a[" },
      rules: ['if (matches("[")) notify()'],
    }),
  );
  expect(faults.map(({ path }) => path.join(" "))).toEqual(["xpath", "ignoreLines 0", "items link", "rules 0"]);
});

test.each([
  ["if (rises(1, 2)) notify()", ["1.9", "2.10", "2.04", "2", "2.2"], [0, 1, 0, 0, 1]],
  ["if (falls(1, 2)) notify()", ["2", "1.9", "1.8", "2.5"], [0, 1, 0, 0]],
  ["if (number(text()) < 0) notify()", ["1,200", "-3"], [0, 1]],
  [String.raw`if (added() matches "\d{3}\b") notify()`, ["1", "22", "333"], [0, 0, 1]],
  ["if (unseen()) notify()", ["1", "2", "1", "2", "3"], [0, 1, 0, 0, 1]],
])("%s over %j", async (rule, rates, counts) => {
  const { countsOver } = await watching({ pattern: "Rate (\\S+)", rules: [rule] });
  expect(await countsOver(...rates.map((rate) => lines(`Rate ${rate}`)))).toEqual(counts);
});

test.each([
  ["alert above 2.0", "if (rises(price, 2.0)) notify()"],
  ["when it's under 5", "if (falls(price, 5)) notify()"],
  ["price moves 3%", "if (abs(percent(price)) > 3) notify()"],
])("the rule %j is answered with one that works", async (rule, example) => {
  const values = { price: { css: "p" } };
  const [{ message }] = await faultsOf(define({ values, rules: [rule] }));
  expect(message).toBe(`a rule begins with "if", for example: ${example}`);
  expect(await faultsOf(define({ values, rules: [example] }))).toEqual([]);
});

test("a watch that keeps each version still alerts", async () => {
  const { countsOver, api, params } = await watching({ download: true });
  expect(await countsOver(lines("Open"), lines("Shut"))).toEqual([0, 1]);
  expect((await api.call("GET /api/watches/{watch}/downloads", { params })).versions).toHaveLength(1);
});

test("a value that is renamed, twice, keeps its series and its old number", async () => {
  const { alertsOver, save, api, params } = await watching({ values: { a: { css: "p" } } });
  await alertsOver(lines("1"), lines("2"));
  await save({ values: { b: { css: "p" } } });
  expect(await alertsOver(lines("3"))).toEqual([["b went from 2 to 3"]]);
  await save({ values: { c: { css: "p" } } });
  expect(await alertsOver(lines("3"))).toEqual([[]]);
  const { names, points } = await api.call("GET /api/watches/{watch}/series", { params });
  expect([names, points.map(({ values }) => values[0].number)]).toEqual([["c"], ["1", "2", "3", "3"]]);
});
