import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../shared/text/duration.ts";
import { planOf } from "../../shared/watch/check/plan.ts";
import { readCopy } from "../../shared/watch/check/read.ts";
import { differenceOf, excerptOf } from "../../shared/watch/compare/difference.ts";
import { compareTexts } from "../../shared/watch/compare/text-change.ts";
import { watchSchema } from "../../shared/watch/definition.ts";
import { pdfFile } from "../page/pdf-file.ts";
import { lines, sidesOf, table } from "./support.ts";

/** Ten cases a seed, in each property. */
const RUNS = { seed: 6, numRuns: 10 * Number(process.env.SEEDS ?? 10) };
const TIMEOUT = { timeout: 30_000 + 10 * RUNS.numRuns };

const plan = await planOf(watchSchema.parse({ name: "w", url: "http://127.0.0.1/" }));
const dated = (texts: string[], at = 0) => ({ text: texts.join("\n"), at });
const read = async (source: string | Buffer, type = "text/html") =>
  (await readCopy(plan, { url: "http://127.0.0.1/", type, body: Buffer.from(source), at: 0 }, {})).snapshot();

/** The lines that a change reports. It also checks that the two sides of its difference are the two texts. */
async function changeOf(before: string | Buffer, after: string | Buffer, type?: string) {
  const [old, now] = [await read(before, type), await read(after, type)];
  const change = compareTexts(old, now);
  expect(sidesOf(differenceOf([change]))).toEqual([old.text, now.text]);
  return { removed: change.removed.map((at) => change.before[at]), added: change.added.map((at) => change.after[at]) };
}
const NO_CHANGE = { removed: [], added: [] };

type Item = [name: string, status: string, price: string];
const each = (make: (item: Item) => string) => (items: Item[]) => items.map(make).join("");
const page = (body: (items: Item[]) => string) => (items: Item[]) =>
  `<nav><a>Home</a></nav><main><h1>Stock</h1>${body(items)}<p>As of 2 May</p></main><footer>Chandlers Ltd</footer>`;
const cards = each(([a, b, c]) => `<div class="card ${b}"><h3>${a}</h3><p>${b}</p><p>${c}</p></div>`);
const LAYOUTS: Record<string, [(items: Item[]) => string, type?: string]> = {
  cards: [page(cards)],
  "cards in the last section": [page((items) => `<h2>News</h2><p>None</p><h2>Parts</h2>${cards(items)}`)],
  "headings in the last section": [
    page(
      (items) => `<h2>News</h2><p>None</p><h2>Parts</h2>${each(([a, b, c]) => `<h3>${a}</h3>${lines(b, c)}`)(items)}`,
    ),
  ],
  "cards in rows of two": [
    page((items) => [0, 2, 4, 6].map((at) => `<div class=row>${cards(items.slice(at, at + 2))}</div>`).join("")),
  ],
  "cards of bare divs": [page(each(([a, b, c]) => `<div><div>${a}</div><div>${b}</div><div>${c}</div></div>`))],
  "cards with the name last": [page(each(([a, b, c]) => `<article>${lines("Offer", b, c)}<h3>${a}</h3></article>`))],
  "cards with a head and a body": [
    page(each(([a, b, c]) => `<section><header>${lines("Part", a)}</header><div>${lines(b, c)}</div></section>`)),
  ],
  "headings with nothing around them": [page(each(([a, b, c]) => `<h3>${a}</h3>${lines(b, c)}`))],
  "a grid with nothing around its rows": [
    page(
      (items) =>
        `<div>${each(([a, b, c]) => `<div class=name>${a}</div><div class=status>${b}, ${c}</div>`)(items)}</div>`,
    ),
  ],
  "a list with line breaks": [page((items) => `<ul>${each((item) => `<li>${item.join("<br>")}</li>`)(items)}</ul>`)],
  "a list of terms": [
    page((items) => `<dl>${each(([a, b, c]) => `<dt>${a}</dt><dd>${b}</dd><dd>${c}</dd>`)(items)}</dl>`),
  ],
  "terms with paragraphs": [
    page((items) => `<dl>${each(([a, b, c]) => `<dt>${a}</dt><dd>${lines(b, c)}</dd>`)(items)}</dl>`),
  ],
  "a table": [page((items) => table(items))],
  "a table of paragraphs": [page((items) => table(items.map((item) => item.map((cell) => lines(cell)))))],
  XML: [
    (items) =>
      `<stock>${each(([a, b, c]) => `<part><name>${a}</name><is>${b}</is><at>${c}</at></part>`)(items)}</stock>`,
    "application/xml",
  ],
  JSON: [
    (items) => JSON.stringify({ parts: items.map(([name, is, price]) => ({ name, is, price })) }),
    "application/json",
  ],
  CSV: [(items) => `Part,Status,Price\n${each((item) => `${item}\n`)(items)}`, "text/csv"],
  "lines of plain text": [each(([a, b, c]) => `${a}: ${b}, ${c}\n`), "text/plain"],
  "paragraphs of plain text": [each((item) => `${item.join("\n")}\n\n`), "text/plain"],
};

const NAMES = ["Anchor", "Buoy", "Chain", "Davit", "Eyelet", "Fender", "Gaff"];
const facts = fc.tuple(fc.constantFrom("In stock", "Sold out", "On order"), fc.constantFrom("$5", "$12"));
const stocks = fc
  .array(facts, { minLength: 2, maxLength: NAMES.length })
  .map((all) => all.map((fact, at): Item => [NAMES[at], ...fact]));
const shuffled = <T>(items: T[]) => fc.shuffledSubarray(items, { minLength: items.length });

test.for(Object.keys(LAYOUTS))("in %s, whole items that move are no change", TIMEOUT, async (name) => {
  const [write, type] = LAYOUTS[name];
  const pairs = stocks.chain((items) => fc.tuple(shuffled(items), shuffled(items)));
  const property = fc.asyncProperty(pairs, async ([before, after]) => {
    expect(await changeOf(write(before), write(after), type)).toEqual(NO_CHANGE);
  });
  await fc.assert(property, RUNS);
});

test.for(Object.keys(LAYOUTS))("in %s, facts that trade places are a change, moved or not", TIMEOUT, async (name) => {
  const [write, type] = LAYOUTS[name];
  const dealt = stocks.chain((items) =>
    fc.tuple(fc.constant(items), shuffled(items), shuffled(items), fc.oneof(fc.constant(items), shuffled(items))),
  );
  const property = fc.asyncProperty(dealt, async ([items, statuses, prices, order]) => {
    const redealt = (item: Item): Item => [item[0], statuses[items.indexOf(item)][1], prices[items.indexOf(item)][2]];
    fc.pre(items.some((item) => `${item}` !== `${redealt(item)}`));
    expect((await changeOf(write(items), write(order.map(redealt)), type)).added).not.toEqual([]);
  });
  await fc.assert(property, RUNS);
});

const texts = fc.array(fc.constantFrom("one", "two words", "two more words", "3", "2 days ago", "3 days ago"), {
  maxLength: 12,
});

test("the two sides of a difference are the two texts, with repeated lines too", TIMEOUT, () => {
  const property = fc.property(texts, texts, texts, (before, after, again) => {
    const difference = differenceOf([compareTexts(dated(before), dated(after), dated(again))]);
    expect(sidesOf(difference)).toEqual([before.join("\n"), after.join("\n")]);
  });
  fc.assert(property, RUNS);
});

test("whatever a first fetch shows, it is no change if the second shows the old text", TIMEOUT, () => {
  const property = fc.property(texts, texts, (old, blip) => {
    expect(compareTexts(dated(old), dated(blip), dated(old))).toMatchObject({ added: [], removed: [], moved: [] });
  });
  fc.assert(property, RUNS);
});

test("a status that changes is marked on its own card, among cards that have the same", async () => {
  const shop = (anchor: string, date: string) =>
    each(([name, status]) => `<h3>${name}</h3><p>${status}</p>`)([
      ["Anchor", anchor, ""],
      ["Buoy", "In stock", ""],
      ["Chain", "Sold out", ""],
      ["Davit", "In stock", ""],
    ]) + lines(date);
  const change = compareTexts(await read(shop("Sold out", "1 May")), await read(shop("In stock", "2 May")));
  expect(change).toMatchObject({ removed: [1, 8], added: [1, 8] });
  expect(excerptOf([change])[0]).toEqual({ kind: "same", text: "Anchor\n" });
});

const list = (...items: string[]) => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;

test.each([
  ["paragraphs", lines("API", "Up", "Site", "Down"), lines("API", "Down", "Site", "Up")],
  ["plain text", "API\nUp\nSite\nDown", "API\nDown\nSite\nUp", "text/plain"],
  ["plain text under labels", "Open:\nA\nB\nShut:\nC", "Open:\nA\nShut:\nB\nC", "text/plain"],
  [
    "lists under headings",
    `<h2>Open</h2>${list("A", "B")}<h2>Shut</h2>${list("C")}`,
    `<h2>Open</h2>${list("A")}<h2>Shut</h2>${list("B", "C")}`,
  ],
  [
    "lists under paragraphs",
    `<p>Open</p>${list("A", "B")}<p>Shut</p>${list("C")}`,
    `<p>Open</p>${list("A", "C")}<p>Shut</p>${list("B")}`,
  ],
  [
    "nested lists",
    list(`Open${list("A", "B")}`, `Shut${list("C")}`),
    list(`Open${list("A")}`, `Shut${list("C", "B")}`),
  ],
  [
    "groups of rows",
    "<table><tr><th>Open<tr><td>A<tr><td>B<tr><th>Shut<tr><td>C",
    "<table><tr><th>Open<tr><td>A<tr><th>Shut<tr><td>C<tr><td>B",
  ],
  [
    "the ends of two sections",
    `<div><h3>A</h3><p>1</p><h3>B</h3><p>Up</p></div><div><h3>C</h3><p>2</p><h3>D</h3><p>Down</p></div>`,
    `<div><h3>A</h3><p>1</p><h3>B</h3><p>Down</p></div><div><h3>C</h3><p>2</p><h3>D</h3><p>Up</p></div>`,
  ],
  ["two fields", "<p class=from>Oslo</p><p class=to>Kiel</p>", "<p class=from>Kiel</p><p class=to>Oslo</p>"],
  ["a JSON list of values", '["Up", "Down"]', '["Down", "Up"]', "application/json"],
])("in %s, a line that goes to another label is a change", async (_, before, after, type = "text/html") => {
  expect((await changeOf(before, after, type)).added).not.toEqual([]);
});

test.each([
  ["paragraphs change order", lines("a", "b", "c"), lines("c", "b", "a"), NO_CHANGE],
  [
    "labels move with their values",
    lines("Status", "A", "Up", "B", "Up", "C", "Down"),
    lines("Status", "B", "Up", "A", "Up", "C", "Down"),
    NO_CHANGE,
  ],
  [
    "a heading is reworded and its list shuffled",
    `<h2>2 jobs</h2>${list("A", "B")}`,
    `<h2>Jobs</h2>${list("B", "A")}`,
    { removed: ["2 jobs"], added: ["Jobs"] },
  ],
  [
    "the markup is new and one line too",
    `<h2>Jobs</h2>${lines("A", "B", "C")}`,
    `<div>Jobs</div><div>A<br>B</div><div>D</div>`,
    { removed: ["C"], added: ["D"] },
  ],
])("when %s, only lines that went or came are reported", async (_, before, after, change) => {
  expect(await changeOf(before, after)).toEqual(change);
});

test("in a PDF, lines that change order are a change", async () => {
  const file = (...texts: string[]) => pdfFile(texts.map((text, at) => ({ text, y: 700 - 60 * at })));
  const [before, after] = [file("Open", "Anchor", "Shut", "Buoy"), file("Open", "Shut", "Anchor", "Buoy")];
  expect((await changeOf(before, after, "application/pdf")).added).not.toEqual([]);
});

test.each([
  ["Inspected 3 days ago", "Inspected 2 years ago", HOUR, 1],
  ["Inspected 2 years ago", "Inspected 3 days ago", HOUR, 1],
  ["Inspected 2 years ago", "Inspected 1 year ago", HOUR, 1],
  ["Inspected 3 days ago", "Inspected 5 days ago", 30 * DAY, 1],
  ["Inspected 3 days ago", "Inspected 2 years ago", 730 * DAY, 0],
  ["Posted 2 days ago", "Posted 3 days ago", MINUTE, 0],
  ["Posted 59 minutes ago", "Posted an hour ago", MINUTE, 0],
  ["Posted 4 weeks ago", "Posted last month", DAY, 0],
  ["Updated an hour ago", "Updated yesterday", DAY, 0],
  ["Updated 5m ago", "Updated just now", HOUR, 0],
  ["Updated 9 hours ago", "Updated just now", HOUR, 1],
  ["vor 2 Tagen", "vor 3 Wochen", 20 * DAY, 0],
  ["vor 2 Tagen", "vor 3 Wochen", DAY, 1],
  ["il y a 2 mois", "il y a 2 ans", DAY, 1],
  ["hace 3 horas", "hace 2 días", 2 * DAY, 0],
  ["Ships in 2 days", "Ships in 3 days", 0, 1],
  ["Doors open 19:05:00", "Doors open 20:05:00", 0, 1],
  ["Release 9f3a9c27be", "Release 1c3a9c27be", 0, 1],
])("%j becoming %j after %i ms adds %i lines", (before, after, elapsed, added) => {
  expect(compareTexts(dated([before]), dated([after], elapsed)).added).toHaveLength(added);
});

test.each([
  ["Made in 1.204 s", "Made in 0.913 s", "Made in 0.877 s"],
  ["Key: qz9Lw", "Key: a+b/c1==", "Key: d+e/f2=="],
])("%j is no change if two fetches give %j and %j", (...fetches) => {
  const [old, first, second] = fetches.map((line) => dated([line]));
  expect(compareTexts(old, first, second)).toMatchObject({ added: [], removed: [] });
});
