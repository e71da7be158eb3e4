import { expect, test } from "vitest";
import { copyStep } from "../../shared/watch/draft/steps.ts";
import { click, follow, read, unclicked } from "./extracting.ts";
import { lines, table } from "./support.ts";

const rows = (text: string) => text.split(" / ").map((row) => row.split("|"));
const grid = (text: string) => table(rows(text));
const headed = (text: string) => grid(text).replace(/<tr>.*?<\/tr>/, (head) => head.replaceAll("td>", "th>"));

test.each([
  ["a number", "Train|Delay / 8001|‸5 / 8002|7", "8001", "Delay"],
  ["a number, beside a status", "Zug|Status|Minuten / 8001|Late|‸5 / 8002|On time|0", "8001", "Minuten"],
  ["a short number", "Berth|Depth / 700|‸5 / 2|700", "700", "Depth"],
  ["a letter", "Grade|Price / E|4 / F|‸5", "F", "Price"],
  ["a year", "Year|Winner|Points / 2024|Ann|4 / 2025|Bo|‸5", "2025", "Points"],
  ["two cells", "Port|Fuel|Price / Oslo|MGO|4 / Oslo|HFO|‸5 / Riga|HFO|6", "Oslo HFO", "Price"],
  ["a name and a year", "Port|Year|Calls / Oslo|2024|4 / Oslo|2025|‸5 / Riga|2025|6", "Oslo 2025", "Calls"],
  ["a name and a number", "Port|Berth|Depth / Oslo|1|4 / Oslo|2|‸5 / Riga|2|6", "Oslo 2", "Depth"],
  ["a cell to its right", "Low|High|Port / 1200|‸5|Oslo / 1300|6|Riga", "Oslo", "High"],
  ["a code to its right", "Price|Code / ‸5|8001 / 6|8002", "8001", "Price"],
  ["a time", "Time|Height / 06:00|4 / 12:00|‸5", "12:00", "Height"],
  ["a time, beside the weather", "Hour|Weather|Wind / 9 am|Rain|4 / 10 am|Sun|‸5", "10 am", "Wind"],
  [
    "its name, not the time of its last trade",
    "Time|Share|Last / 4:00pm|hk.net|4 / 3:58pm|tom.com|‸5",
    "tom.com",
    "Last",
  ],
  ["its name, not its rank", "#|Team|Points / 1|Ajax|6 / 2|Brann|‸5", "Brann", "Points"],
  ["a numbered name", "Place|Depth / Berth 1|6 / Berth 2|‸5", "Berth 2", "Depth"],
  ["a name, under years", "Port|2024|2025 / Oslo|4|‸5 / Riga|6|7", "Oslo", "2025"],
])("a clicked cell is tied to a row named by %s", async (_, cells, row, column) => {
  for (const page of [headed(cells), grid(cells)]) {
    const { source, byPosition } = await click(page, "value");
    expect([source, byPosition]).toEqual([{ row, column }, []]);
    const [head, ...body] = rows(unclicked(cells));
    const moved = table([head, ...body.reverse()].map((row, at) => [at ? "" : "New", ...row]));
    expect(await follow(source, [unclicked(page), moved])).toEqual(["5", "5"]);
  }
});

test("bold cells make a header, in one row or two", async () => {
  const bold = (cells: string) => grid(cells).replace(/\*(\w+)/g, "<b>$1</b>");
  expect((await click(bold("*Dienst|*Heute|*Morgen / API|gut|‸schlecht"), "value")).source).toEqual({
    row: "API",
    column: "Morgen",
  });
  const two = bold("*Port|*Price / |*Bid|*Ask / Oslo|4|‸5").replace("<td><b>Price", "<td colspan=2><b>Price");
  expect((await click(two, "value")).source).toEqual({ row: "Oslo", column: "Price Ask" });
});

test("what nothing names is said to be by position", async () => {
  expect(await click(headed("A|B / 1.5|2.5 / 3.5|‸4.5"), "value")).toMatchObject({
    source: { row: { position: 3 }, column: "B" },
    byPosition: ["row"],
  });
  expect((await click(grid("Oslo|1|‸2 / Riga|3|4"), "value")).byPosition).toEqual(["column"]);
  expect((await click(grid("Draught|‸12 / Beam|30"), "value")).byPosition).toEqual([]);
  expect((await click(lines("Calm", "‸Windy"), "value")).byPosition).toEqual(["element"]);
});

test("of two like tables, the one under the same heading is read", async () => {
  const [diesel, petrol] = ["4", "‸5"].map(
    (price, at) => `<h2>${at ? "Petrol" : "Diesel"}</h2>${headed(`Port|Price / Oslo|${price}`)}`,
  );
  const { source } = await click(diesel + petrol, "value");
  expect(await follow(source, [diesel + petrol, petrol + diesel, diesel].map(unclicked))).toEqual([
    "5",
    "5",
    "v: the page has no such table",
  ]);
});

test.each([
  ["<p>‸Updated at 10:42</p>", "<p>Updated at 9:05</p>", ""],
  ["<p>‸Page made Monday 4 January 2027, 11:59 PM</p>", "<p>Page made Tuesday 2 February 2027, 12:01 AM</p>", ""],
  ["<p>‸10:42:07</p>", "<p>10:43:11</p>", ""],
  ["<p>‸Checked 1 minute ago</p>", "<p>Checked 2 hours ago</p>", ""],
  ["<p>‸Visitors (today): 999</p>", "<p>Visitors (today): 1,204</p>", ""],
  ["<p>Local time: <span>‸10:42</span></p>", "<p>Local time: <span>10:43</span></p>", "\nLocal time:"],
  [
    "<h3>Saying of the day</h3><p>‸Haste makes waste</p>",
    "<h3>Saying of the day</h3><p>Less is more</p>",
    "\nSaying of the day",
  ],
])("%s stays ignored when a paragraph is added above, and the notices do not", async (clock, later, left) => {
  const { source, byPosition } = await click(`<main><h1>Port</h1><p>Open</p>${clock}</main>`, "ignore");
  const page = `<main><h1>Port</h1><p>Updated at last: <span>gate 2</span></p><p>Closed</p>${later}</main>`;
  expect(byPosition).toEqual([]);
  expect((await read(page, { ignore: source.css })).text).toBe(`Port\nUpdated at last: gate 2\nClosed${left}`);
});

test.each([
  ["<p>Crew: 4</p>", "<p>‸Visitors: 17</p>"],
  ["<dt>Beam</dt><dd>4</dd>", "<dt>Draught</dt><dd>‸17</dd>"],
  ['<div><h3>Anchor</h3><p class="price">4</p></div>', '<div><h3>Buoy</h3><p class="price">‸17</p></div>'],
  ["<li><span>Anchor</span> <span>4</span></li>", "<li><span>Buoy</span> <span>‸17</span></li>"],
])("beside %s, a clicked value is followed when the two trade places", async (other, own) => {
  const { source } = await click(other + own, "value");
  expect(await follow(source, [unclicked(own).replace("17", "18") + other])).toEqual([expect.stringMatching(/18$/)]);
});

test.each([
  [
    lines("Anchor", "Price: 10.00", "Buoy", "‸Price: 25.00"),
    "25.00",
    lines("Chain", "Price: 7", "Buoy", "Price: 26", "Anchor", "Price: 9"),
    "26",
  ],
  [
    lines("Anchor", "‸Price: 10.00", "Buoy", "Price: 25.00"),
    "10.00",
    lines("Buoy", "Price: 26", "Anchor", "Price: 9"),
    "9",
  ],
  [
    lines("Berth 1", "Price: 10", "Berth 2", "‸Price: 25"),
    "25",
    lines("Berth 2", "Price: 26", "Berth 1", "Price: 9"),
    "26",
  ],
  [lines("Old Price: 10", "‸Price: 25"), "25", lines("Old Price: 11", "Price: 26"), "26"],
  ["<pre>Anchor\nPrice: 10\nBuoy\nPri‸ce: 25</pre>", "25", "<pre>Buoy\nPrice: 26</pre>", "26"],
  ["<p>Total: <b>‸1&nbsp;234,50 €</b>", "1 234,50", "<p>Total: <b>999,00 €</b>", "999,00"],
  [lines("‸Total: 999,00 €"), "999,00", lines("Total: 1\u202f234\u202f567,50 €"), "1 234 567,50"],
  [lines("Low 4, high 1‸2 degrees"), "12", lines("Low 5, high 13 degrees"), "13"],
  [lines("‸Rate:5.5"), "5.5", lines("Rate:6"), "6"],
  [grid("Oslo|‸5|350"), "5", grid("Oslo|6|351"), "6"],
  [grid("Oslo|5|‸350"), "350", grid("Oslo|6|351"), "351"],
  [lines("‸Status: all is well"), "all is well", lines("Status: down"), "down"],
  ["<p>Trading is <b>‸calm</b> today", "calm", "<p>Trading is very wild today", "very wild"],
])("a pattern clicked in %s reads %s, and follows it", async (page, now, later, then) => {
  const { source, byPosition } = await click(page, "pattern");
  expect([await follow(source, [unclicked(page), later]), byPosition]).toEqual([[now, then], []]);
});

test("a pattern counts the like lines that nothing tells apart, and says so", async () => {
  for (const page of [
    lines("Price: 10.00", "‸Price: 25.00"),
    lines("Price: 1", "Price: 10.00", "‸Price: 25.00", "Price: 3"),
    lines("10.00", "‸25.00"),
    lines("‸25.00"),
  ]) {
    const { source, byPosition } = await click(page, "pattern");
    expect([await follow(source, [unclicked(page)]), byPosition]).toEqual([["25.00"], ["match"]]);
  }
});

test("a pattern is made for the watch's region, and refused outside it", async () => {
  const page = `<nav>Price: 1</nav><main>‸Price: 2</main>`;
  expect((await click(page, "pattern", { css: "main" })).byPosition).toEqual([]);
  await expect(click(page, "pattern", { css: "nav" })).rejects.toThrow("Pick inside the region");
});

const three = (card: (n: number) => string) => [1, 2, 3].map(card).join("").replace("Job 2", "Job‸ 2");
const MENU = "<ul><li><a href=/>Home</a><li><a href=/a>About</a><li><a href=/b>Blog</a><li><a href=/c>Shop</a></ul>";

test.each([
  [
    three((n) => `<div class="${n === 2 ? "hot " : ""}job"><h3><a href=${n}>Job ${n}</a></h3><p>a<p>b<p>c<p>d</div>`),
    "div.job",
  ],
  [`<main><ul>${three((n) => `<li><a href=${n}>Job ${n}</a>`)}</ul></main>`, "main li"],
  [
    `<table id=t>${three((n) => `<tr class=${n % 2 ? "odd" : "even"}><td>${n}.<td><a href=${n}>Job ${n}</a>`)}</table>`,
    "#t tr",
  ],
  [
    `<table>${three((n) => `<tr class=story><td>${n}.<td><a href=${n}>Job ${n}</a><tr><td>5 points`)}</table>`,
    "tr.story",
  ],
  [
    `<div class=row>${three((n) => `${n === 2 ? "</div><div class=row>" : ""}<a class=card href=${n}><h2>Job ${n}</h2></a>`)}</div>`,
    "a.card",
  ],
  [
    three(
      (n) =>
        `${n < 3 ? `<section id=s${"ab"[n % 2]}><h2>Deck</h2>` : ""}<div class=opening><a href=${n}>Job ${n}</a></div>${n === 2 ? "" : "</section>"}`,
    ),
    "div.opening",
  ],
  [
    `<div class=all>${three((n) => `${n === 2 ? "" : "<section><h2>Deck</h2><ul>"}<li><a href=${n}>Job ${n}</a>${n === 1 ? "" : "</ul></section>"}`)}</div>`,
    "div.all li",
  ],
  [
    three((n) => `<article class=post><h3><a href=news>News</a></h3><h2><a href=${n}>Job ${n}</a></h2></article>`),
    "article.post",
  ],
])("a click on one card picks all that are like it: %#", async (cards, css) => {
  const { source, count } = await click(MENU + cards, "items");
  const { items } = await read(
    unclicked(MENU + cards),
    { items: source },
    "text/html",
    undefined,
    "https://a.example/",
  );
  expect([source, count, items?.map(({ title }) => title)]).toEqual([{ css }, 3, ["Job 1", "Job 2", "Job 3"]]);
});

const SHIPS = '{"ships":[{"name":"Ada","draught":11.5},{"name":"<b>Bea","draught":62.5}]}';

test.each([
  ["json", "application/json", SHIPS, { json: '$.ships[?@.name=="<b>Bea"].draught' }],
  ["table", "text/csv", "Ship;Draught\nAda;11.5\nBea;62.5", { row: "Bea", column: "Draught" }],
  [
    "feed",
    "text/xml",
    "<rss><channel><item><title>62.5</title></item></channel></rss>",
    { xpath: "(//item|//entry)[1]/title" },
  ],
  [
    "page",
    "text/xml",
    '<rates><rate of="a">1</rate><rate of="b"><v>62.5</v></rate></rates>',
    { xpath: "/rates/rate[2]/v" },
  ],
  ["text", "text/plain", "Ada: 11.5\nBea: 62.5", { pattern: expect.stringContaining("Bea") }],
])("a preview as %s of %s has a value to pick", async (kind, type, body, expected) => {
  const preview = await copyStep.run({ url: "", type, body: Buffer.from(body) });
  // A click on a field's label is one on the field.
  const { source } = await click(preview.html.replace(/(<b>\w+:?)(<\/b> 62\.5)|(62)(\.5<)/, "$1$3‸$2$4"), "value");
  expect([preview.kind, source]).toEqual([kind, expected]);
  expect((await read(body, { values: { v: source } }, type)).values.v.number).toBe("62.5");
});

test("a click in a JSON array picks its elements as items", async () => {
  const { html } = await copyStep.run({ url: "", type: "text/html", body: Buffer.from(SHIPS) });
  expect(await click(html.replace("<b>name", "<b>na‸me"), "items")).toMatchObject({
    source: { json: "$.ships[*]" },
    count: 2,
  });
});
