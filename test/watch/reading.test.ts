import { expect, test } from "vitest";
import { parseInput } from "../../shared/text/schema.ts";
import { planOf } from "../../shared/watch/check/plan.ts";
import { readCopy } from "../../shared/watch/check/read.ts";
import { watchSchema } from "../../shared/watch/definition.ts";
import type { Extraction } from "../../shared/watch/read/extract.ts";
import { readValue } from "../../shared/watch/read/value.ts";
import { pdfFile } from "../page/pdf-file.ts";
import { table } from "./support.ts";

const define = (settings: object) => parseInput(watchSchema, { name: "w", url: "https://example.org/", ...settings });

async function read(body: string | Buffer, settings: object, type = "text/html", earlier?: Extraction) {
  const page = { url: "", type, body: Buffer.from(body) };
  return readCopy(await planOf(define(settings)), { ...page, at: 0 }, earlier?.locators ?? {});
}

async function textOf(body: string, v: object, type?: string) {
  const { values, faults } = await read(body, { values: { v } }, type);
  return values.v?.text ?? faults.v;
}

test.each([
  ["1,234.50", "1234.50"],
  ["1.234,5", "1234.5"],
  ["1 234", "1234"],
  ["1’299", "1299"],
  ["₹1,23,456", "123456"],
  ["−3.2%", "-3.2"],
  ["+0,5", "0.5"],
  ["(1,200)", "-1200"],
  ["-US$ 5", "-5"],
  ["EUR -5", "-5"],
  [".5", "0.5"],
  ["1,234*", "1234"],
  ["12[3]", "12"],
  ["12³", "12"],
  ["85 m²", "85"],
  ["$1.5m", "1500000"],
  ["900k", "900000"],
  ["5m", "5"],
  ["６２．５", "62.5"],
  ["12 new cases", "12"],
  ["", null],
  ["n/a", null],
  ["45–47", null],
  ["< 5", null],
  ["Q3", null],
  ["COVID-19", null],
  ["1.2.3", null],
  ["2027-01-05", null],
  ["4:00pm", null],
])("%j is the number %s", (text, number) => {
  expect(readValue(text).number).toBe(number);
});

test("the page's language settles 1.234, unless the watch does", async () => {
  const numberIn = async (language: string, decimal?: string) =>
    (await read(`<html lang="${language}"><b>1.234</b>`, { decimal, values: { v: { css: "b" } } })).values.v.number;
  expect([await numberIn("en"), await numberIn("de"), await numberIn("de", ".")]).toEqual(["1.234", "1234", "1.234"]);
});

const SPANS = `<table><caption>Rates</caption>
<tr><th colspan=4>Weekly report
<tr><th rowspan=2 colspan=2>Route<th colspan=2>2026
<tr><th>Q1<th>Q2<sup>1</sup>
<tr><td rowspan=2>Gulf<td>Japan<td>1<td>2<sup>3</sup>
<tr><td>Côte d’Ivoire &amp; Togo*<td colspan=2>3
<tr><td>Baltic<td>Japan<td>5<td>6</table>`;

test.each([
  [{ row: "cote d'ivoire and togo", column: "Q2" }, "3"],
  [{ row: "Gulf Japan", column: "2026 Q2" }, "2³"],
  [{ row: ["Ostsee", "Baltic"], column: "q1" }, "5"],
  [{ row: 6, column: 4 }, "6"],
  [{ row: "Gulf", column: "Q1" }, 'v: 2 rows are labelled like "Gulf"; give more of its labels'],
  [{ row: "Baltic", column: "2026" }, 'v: column "2026" could be "2026 Q1" or "2026 Q2¹"'],
  [{ row: "Baltic", column: "Q3" }, 'v: the table with row "Baltic" has no column "Q3"'],
])("through spans and footnotes, %j reads %s", async (cell, text) => {
  expect(await textOf(`<table><tr><td>${SPANS}</td></tr></table>`, cell)).toBe(text);
});

test("a header that is reworded is followed, but a neighbour never stands in for a row or column that went", async () => {
  const settings = { values: { v: { row: "Virginia", column: "Closing price" } } };
  const first = await read(
    table([
      ["", "Closing price", "Opening price"],
      ["West Virginia", 1, 2],
      ["Virginia", 3, 4],
    ]),
    settings,
  );
  const next = async (rows: (string | number)[][]) =>
    (await read(table(rows), settings, undefined, first)).values.v?.text;
  expect(
    await next([
      ["", "Last price", "Opening price"],
      ["Virginia (VA)", 5, 6],
    ]),
  ).toBe("5");
  expect(
    await next([
      ["", "Opening price"],
      ["Virginia", 6],
    ]),
  ).toBeUndefined();
  expect(
    await next([
      ["", "Closing price"],
      ["West Virginia", 1],
    ]),
  ).toBeUndefined();
});

test.each([
  'Port,Rate\nOslo,"1,250.5"\n',
  "\ufeffWeekly rates\r\n\r\nPORT;RATE\r\n;\r\nOslo; 1.250,5 \r\n",
  "sep=|\nPort|Rate\nOslo|1250.5",
  "Source\tExchange\nDate\tMay\nPort\tNote\tRate\rOslo\t\t1 250,5",
])("a CSV table reads the same as %j", async (csv) => {
  const { values } = await read(csv, { values: { v: { row: "Oslo", column: "Rate" } } }, "text/csv");
  expect(values.v.number).toBe("1250.5");
});

test.each([
  ["$.quotes[0].price", "2.1"],
  ["quotes[-1]['name']", "b"],
  ["$.quotes[?(@.name == 'b')].price", "12345678901234567890"],
  ["$..name", "a\nb"],
  ["quotes[*].constructor", "v: nothing is at quotes[*].constructor"],
])("the JSON path %s reads %j", async (json, text) => {
  const body = '{"quotes": [{"name": "a", "price": 2.10}, {"name": "b", "price": 12345678901234567890}]}';
  expect(await textOf(body, { json }, "application/json")).toBe(text);
});

test("a part of a page is read without what is ignored, and a selector from a browser holds", async () => {
  const page = `<nav>Menu</nav><main><p>Rate: <b>5</b><script>x</script><p class=ad>Buy</p>${table([["a", "b"]])}</main><a href="/v2">get</a>`;
  expect((await read(page, { css: "main", ignore: ".ad" })).text).toBe("Rate: 5\na b");
  expect(await textOf(page, { css: "table > tbody > tr > td:nth-child(2)" })).toBe("b");
  expect(await textOf(page, { css: "a", attribute: "href", pattern: String.raw`v(\d)` })).toBe("2");
});

test("a PDF is read as its text, whatever type it is served as", async () => {
  const pdf = Buffer.from(pdfFile([{ text: "Rate today: 62.5 points", y: 700 }]));
  expect((await read(pdf, { pattern: String.raw`today: (\S+)` }, "application/octet-stream")).values[1].number).toBe(
    "62.5",
  );
});

test("a note below a table is neither its last row nor a row that it mentions", async () => {
  const csv = "Rates\nPort,Rate\nOslo,5\nBergen,6\nNo figure for Narvik yet,";
  expect(await textOf(csv, { row: "last" }, "text/csv")).toBe("6");
  expect(await textOf(csv, { row: 2, column: 2 }, "text/csv")).toBe("5");
  expect(await textOf(csv, { row: "Narvik" }, "text/csv")).toContain("no table has a row");
});

test("a feed is read item by item, and a file that is not text by its digest", async () => {
  const feed = "<rss><item><title>One</title></item><item><title><![CDATA[Two]]></title></item></rss>";
  expect((await read(feed, {}, "application/rss+xml")).text).toBe("One\nTwo");
  expect((await read(Buffer.from([1, 0, 2]), {}, "image/png")).text).toMatch(/3 bytes, SHA-256 \w{64}/);
});

test("a pattern that would backtrack for ever ends, and a page nested past the limit is a fault", async () => {
  expect((await read(`${"a".repeat(20_000)}!`, { pattern: "^(a+)+$" })).faults[1]).toBe("the pattern does not match");
  expect(await textOf("<div>".repeat(100_000), { css: "div > p" })).toContain("nested more than");
});
