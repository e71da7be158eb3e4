import fc from "fast-check";
import { expect, test } from "vitest";
import { compareLists } from "../../shared/watch/items/change.ts";
import { identify } from "../../shared/watch/items/identity.ts";
import { memoryOf, remembered } from "../../shared/watch/items/memory.ts";
import { read } from "./extracting.ts";
import { feed, post, rssOf, served, watchingList } from "./lists.ts";

const itemsIn = async (body: string, settings: object = {}, type = "application/xml") =>
  (await read(body, settings, type, undefined, "https://harbour.example/news/")).items?.map(({ title, url, text }) => [
    title,
    url,
    text,
  ]);

test.each([
  [
    "RSS 2",
    rssOf(`<title><![CDATA[Ada&#8217;s <new> berth]]></title><link>/ada?utm_source=rss&amp;p=2</link>
      <description>Cut short…</description><content:encoded><![CDATA[<p>She is <b>in</b>.</p><script>x()</script>]]></content:encoded>`),
    "text/html",
  ],
  [
    "RSS 1",
    `<rdf:RDF xmlns:rdf="r"><channel><title>Harbour</title></channel><item rdf:about="a"><title>Ada’s &lt;new> berth</title>
      <link>https://harbour.example/ada?p=2</link><description>She is &lt;b>in&lt;/b>.</description></item></rdf:RDF>`,
    "application/rdf+xml",
  ],
  [
    "Atom",
    `<a:feed xmlns:a="http://www.w3.org/2005/Atom" xml:base="/"><a:entry><a:title type="html">Ada’s &amp;lt;new> berth</a:title>
      <a:link rel="replies" href="comments"/><a:link href="ada?p=2&amp;PHPSESSID=1"/>
      <a:content type="xhtml"><div>She is <b>in</b>.</div></a:content></a:entry></a:feed>`,
    "text/plain",
  ],
  [
    "JSON Feed",
    JSON.stringify({
      version: "https://jsonfeed.org/version/1.1",
      items: [
        {
          id: 1,
          title: "Ada’s <new> berth",
          url: "https://me:pw@harbour.example/ada?p=2",
          content_html: "She is <b>in</b>.",
        },
      ],
    }),
    "application/feed+json",
  ],
])("an entry of %s has a title, an absolute link and plain text", async (_, body, type) => {
  expect(await itemsIn(body, {}, type)).toEqual([
    ["Ada’s <new> berth", "https://harbour.example/ada?p=2", "She is in."],
  ]);
});

test("a link that is no web address is left out, and an entry with no title goes by its first line", async () => {
  expect(await itemsIn(rssOf("<link>javascript:x()</link><description>Fog&lt;p>Till noon</description>"))).toEqual([
    ["Fog", undefined, "Till noon"],
  ]);
});

test("lines to ignore leave out items by their titles, and other XML named a feed is text", async () => {
  const posts = rssOf(post("Sponsored: rope"), post("Tides"));
  expect((await itemsIn(posts, { ignoreLines: "^Sponsored" }))?.map(([title]) => title)).toEqual(["Tides"]);
  expect(await itemsIn("<feed><product>Rope</product></feed>")).toBeUndefined();
});

test("each new post is reported once, and order, falling off the end and coming back are no news", async () => {
  const { titlesOver, see, history } = await watchingList();
  expect(await titlesOver(...["c b a", "c b a", "d c b", "b d c", "d c", "a b d c", "f e d"].map(feed))).toEqual([
    "",
    "",
    "d",
    "",
    "",
    "",
    "f e",
  ]);
  expect(await see(feed("g f e"))).toMatchObject({
    changed: true,
    alerts: [{ rule: null, message: "New: g", items: [{ title: "g", url: "https://harbour.example/g" }] }],
  });
  expect((await history())[0].alerts[0].items).toEqual([
    { title: "g", url: "https://harbour.example/g", detail: "All about g." },
  ]);
  expect(await see(feed("e f g"))).toMatchObject({ changed: false, alerts: [] });
});

test("a feed that is briefly empty, cut off or an error page replays nothing and loses nothing", async () => {
  const { titlesOver } = await watchingList({ rules: ["if (added() or removed()) notify()"] });
  const cut = served("application/xml", rssOf(post("d"), post("c")).replace(/example\/c.*/s, "exam"));
  const error = "<h1>Error establishing a database connection</h1>";
  expect(await titlesOver(feed("d c b a"), feed(""), cut, error, feed("d c b a"), error, feed("e d c b"))).toEqual([
    ...Array(6).fill(""),
    "e",
  ]);
});

test("the first post of a feed that was empty is news", async () => {
  expect(await (await watchingList()).titlesOver(feed(""), feed("a"))).toEqual(["", "a"]);
});

test("ids and links that differ at each request are no news, and hide none", async () => {
  let request = 0;
  const unsteady = (...titles: string[]) =>
    served("text/xml", () =>
      rssOf(...titles.map((it) => `<title>${it}</title><guid>${request++}</guid><link>/${it}?visit=${request}</link>`)),
    );
  const { titlesOver } = await watchingList();
  expect(await titlesOver(unsteady("a"), unsteady("a"), unsteady("b", "a"), unsteady("b", "a"))).toEqual([
    "",
    "",
    "b",
    "",
  ]);
});

test.each([
  ["one link", (n: number) => `<title>Notice ${n}</title><link>/notices</link>`],
  ["one title", (n: number) => `<title>Notice</title><link>/notice?n=${n}</link>`],
  ["one id", (n: number) => `<title>Notice ${n}</title><guid>0</guid>`],
  ["one page", (n: number) => `<title>Notice</title><link>/notices#${n}</link>`],
  ["nothing but words", (n: number) => `<description>Berth ${n} is closed</description>`],
])("items with %s are told apart", async (_, item) => {
  const { countsOver } = await watchingList();
  const pages = [[1], [2, 1], [3, 2], [2, 3]].map((ns) => served("text/xml", rssOf(...ns.map(item))));
  expect(await countsOver(...pages)).toEqual([0, 1, 1, 0]);
});

test.each([
  ["a link to the latest", (n: number, at: number) => `<title>Issue ${n}</title><link>/${at ? n : "latest"}</link>`],
  [
    "one link and one title",
    (n: number) =>
      `<title>Notice</title><link>/all</link><pubDate>${n} May</pubDate><description>Berth ${n}</description>`,
  ],
  ["ids from 0", (n: number, at: number) => `<title>Issue ${n}</title><guid>${at}</guid>`],
  ["ids from row-1", (n: number, at: number) => `<title>Issue ${n}</title><guid>row-${at + 1}</guid>`],
  ["links by position", (n: number, at: number) => `<title>Issue ${n}</title><link>/news#item${at}</link>`],
  ["one title and ids from 0", (n: number, at: number) => `<title>Issue</title><guid>${at}</guid><link>/i/${n}</link>`],
])("a new item is reported in a list with %s", async (_, item) => {
  const { see } = await watchingList({ rules: ["if (added() or edited()) notify()"] });
  const messages: string[] = [];
  for (const ns of [[5], [6], [7, 6], [8, 7], [10, 9, 8], [9, 8], [10, 9, 8], [13, 12, 11]])
    messages.push((await see(served("text/xml", rssOf(...ns.map(item))))).alerts[0]?.message.split(":")[0]);
  expect(messages).toEqual([undefined, "New", "New", "New", "2 new", undefined, undefined, "3 new"]);
});

const LONG = "Ships wait outside. ".repeat(60);
const DAY_1 = { date: "1 May", text: "Sunny, with a light breeze" };

test.each([
  ["new", "/forecast", { title: "Forecast", ...DAY_1 }, { title: "Forecast", date: "2 May", text: "Gales by noon" }],
  ["new", "/a?area=5", { title: "Fair", ...DAY_1 }, { title: "Storm", date: "2 May", text: "Gales by noon" }],
  ["new", "/jobs", { title: "Senior cook" }, { title: "Senior mate" }],
  ["new", "/v2/latest", { title: "Version 1.2" }, { title: "Version 1.2.1" }],
  ["edited", "/forecast", { title: "Forecast", ...DAY_1 }, { title: "Forecast", date: "1 May", text: "Gales by noon" }],
  ["edited", "/latest", { title: "Harbour closd" }, { title: "Harbour closed" }],
  ["edited", "/latest", { title: "Fog", ...DAY_1 }, { title: "A bright start", ...DAY_1 }],
  ["edited", "/latest", { title: "Fog", text: LONG }, { title: "Mist", text: LONG }],
  ["edited", "/rope", { title: "Hemp rope £5" }, { title: "Hemp rope £6" }],
  ["edited", "/news/4711", { title: "5 boats lost" }, { title: "Storm sinks 7" }],
  ["edited", "/ada-sails-today", { title: "Ada sails today", ...DAY_1 }, { title: "Delayed", ...DAY_1, date: "2 May" }],
])("an item is %s at %s (case %#)", (kind, path, before, after) => {
  const [old, now] = [before, after].map((it) => identify([{ text: "", url: `https://a.example${path}`, ...it }]));
  const { added, edited } = compareLists(memoryOf(old), now);
  expect([added.length, edited.length]).toEqual(kind === "new" ? [1, 0] : [0, 1]);
});

test("rules are run on each item, and an alert lists those that its rule holds for", async () => {
  const { titlesOver, see, history } = await watchingList({
    rules: ['if (added("cook") and not added("senior")) notify()', "if (edited()) notify()", "if (removed()) notify()"],
  });
  const page = (...items: string[]) => served("text/xml", rssOf(...items));
  expect(await titlesOver(feed("c b a"), feed("cook senior-cook pilot c b"), feed("cook senior-cook c b"))).toEqual([
    "",
    "cook",
    "pilot",
  ]);
  const { alerts } = await see(page(post("cook", "All about pay."), post("senior-cook"), post("c"), post("b")));
  expect(alerts.map(({ message }) => message)).toEqual(["Edited: cook"]);
  const [{ difference }] = await history();
  expect(difference.flatMap(({ kind, text }) => (kind === "same" ? [] : text))).toEqual(["cook.", "pay."]);
});

test("a ranked table's points, ranks and ages are no edit, and each row goes by its title's link", async () => {
  const board = (points: number, ...titles: string[]) =>
    `<table><tr><th>Rank<th>Story</tr>${titles
      .map(
        (title, at) => `<tr><td>${at + 1}.<td><a href="vote?id=${title}"><img></a><td>${points + at}
          <td><a href="/by/somebody-with-a-long-name">somebody with a long name</a><td class=title><a href="/s/${title}">${title}</a>
          <td>${points} minutes ago | <a href="/talk/${title}">${points} comments</a>`,
      )
      .join("")}</table>`;
  const { see } = await watchingList({ items: { css: "tr" }, rules: ["if (added() or edited()) notify()"] });
  await see(board(3, "a", "b"));
  expect(await see(board(9, "b", "a"))).toMatchObject({ changed: false, alerts: [] });
  const { alerts } = await see(board(12, "b", "c", "a"));
  expect(alerts).toMatchObject([{ items: [{ title: "c", url: expect.stringMatching(/^http.*\/s\/c$/) }] }]);
});

test.each([
  [{ css: "li" }, '<li><a href="/co">Acme</a> <h3><a href="cook">Cook</a></h3> £30</li>', "Acme\n£30"],
  [{ css: "a" }, '<a href="cook"><h3>Cook</h3><p>£30</p></a>', "£30"],
  [{ css: "li" }, "<li><a href=cook>C<i>ook</i></a><i>Leith</i><i>£</i><i>30</i>", "Leith £30"],
  [{ css: "h2" }, '<h2><a href="cook">Cook</a></h2><p>£30</p><h1>Other</h1>', "£30"],
  [{ css: "li", title: "b", link: ".go" }, '<li><a href="/co">Acme</a> <b>Cook</b> <a class=go href=cook></a>', "Acme"],
  [{ xpath: "//li", title: "b", link: "@data-to" }, "<li data-to=cook><b>Cook</b> £30", "£30"],
  [{ json: "jobs" }, '{"jobs":[{"id":1,"name":"Cook","url":"/api/1","html_url":"cook","body":"£30"}]}', "£30"],
  [{ json: "$[*]", title: "role.en", link: "to" }, '[{"role":{"en":"Cook"},"to":"cook","text":"£30"}]', "£30"],
])("the items %j have their parts", async (items, body, text) => {
  expect(await itemsIn(body, { items }, "text/html")).toEqual([["Cook", "https://harbour.example/news/cook", text]]);
});

test("a second job of one company is new, though the company's link comes first and has more words", async () => {
  const board = (...jobs: string[]) =>
    jobs.map((it) => `<li><a href=/co/${it[0]}>Northern Lighthouse Board</a><a href=/job/${it}>${it}</a>`).join("");
  const { countsOver } = await watchingList({ items: { css: "li" } });
  const pages = [board("Mate", "Cook"), board("Chef", "Mate"), board("Clerk", "Chef", "Mate"), board("Mate", "Cook")];
  expect(await countsOver(...pages)).toEqual([0, 1, 1, 0]);
});

test("a release put before the others of a JSON array is the only news, and an empty array is no fault", async () => {
  const releases = (downloads: number, ...tags: string[]) =>
    served(
      "application/json",
      JSON.stringify(tags.map((tag) => ({ id: tag, tag_name: tag, download_count: downloads }))),
    );
  const { titlesOver } = await watchingList({ items: { json: "$[*]" }, rules: ["if (added() or edited()) notify()"] });
  expect(await titlesOver(releases(0), releases(1, "v1"), releases(7, "v2", "v1"))).toEqual(["", "v1", "v2"]);
});

test("a row that differs from an earlier one only in its number is new, and it alone", async () => {
  const { titlesOver } = await watchingList({ items: { css: "tr", title: "td" } });
  const table = (...rows: string[]) =>
    `<table>${rows.map((row) => `<tr><td>${row.replace(" ", "<td>")}`).join("")}</table>`;
  expect(
    await titlesOver(
      table("4711 Leak"),
      table("4712 Leak", "4711 Leak"),
      table("4713 Fire"),
      table("4714 Leak", "4713 Fire"),
      table("4715 Fog"),
      table("4716 Leak", "4715 Fog"),
    ),
  ).toEqual(["", "4712", "4713", "4714", "4715", "4716"]);
  expect(await titlesOver(table("4717 Leak", "4715 Fog"))).toEqual(["4717"]);
});

test("an API's error in place of its array is no item", async () => {
  const { titlesOver } = await watchingList({ items: { json: "$[*]" } });
  const replies = [[{ id: 1 }], { message: "Slow down" }].map((it) => served("application/json", JSON.stringify(it)));
  expect(await titlesOver(...replies)).toEqual(["", "The watch is broken: nothing is at $[*]"]);
});

test("a feed that moves to another host, with new ids, reports nothing again", async () => {
  const { titlesOver } = await watchingList();
  const at = (link: string) => served("text/xml", rssOf(`<title>Ada</title><guid>${link}</guid>`));
  expect(await titlesOver(at("http://old.example/ada"), at("https://new.example/ada/"))).toEqual(["", ""]);
});

test("a linked picture goes by its alt text, an object's member by its key, and a title loses its markup", async () => {
  const gallery = '<ul><li><a href="/ada"><img alt="Ada"></a><li></ul>';
  expect(await itemsIn(gallery, { items: { css: "li" } }, "text/html")).toEqual([
    ["Ada", "https://harbour.example/ada", ""],
  ]);
  const releases = JSON.stringify({ releases: { "1.0": { size: 5 }, "1.1": { size: 5 } } });
  expect(await itemsIn(releases, { items: { json: "$.releases.*" } }, "application/json")).toEqual([
    ["1.0", undefined, "size: 5"],
    ["1.1", undefined, "size: 5"],
  ]);
  expect(await itemsIn(rssOf("<title><![CDATA[Q&amp;A: <i>Ada</i> sails]]></title>"))).toEqual([
    ["Q&A: Ada sails", undefined, ""],
  ]);
});

test("cards that are gone break the watch once, and only the new one comes with its recovery", async () => {
  const { titlesOver } = await watchingList({ items: { css: "li.job" } });
  const board = (...jobs: string[]) =>
    `<h1>Jobs at the harbour</h1>${jobs.map((it) => `<li class=job>${it}`).join("")}`;
  expect(await titlesOver(board("Cook"), board(), board("Mate", "Cook"))).toEqual([
    "",
    "The watch is broken: nothing matches li.job",
    "Mate",
  ]);
});

test("turning a page's watch into one of items raises no alert, and catches the item that came meanwhile", async () => {
  const { titlesOver, save } = await watchingList();
  await titlesOver("<li>Cook<li>Mate");
  await save({ items: { css: "li" } });
  expect(await titlesOver("<li>Pilot<li>Cook<li>Mate", "<li>Cook<li>Pilot")).toEqual(["Pilot", ""]);
});

test("thousands of new items are all in the check's result, and the history keeps what fits", async () => {
  const { see, history } = await watchingList();
  await see(feed("first"));
  const { alerts } = await see(feed(Array.from({ length: 3000 }, (_, at) => `post-${at}`).join(" ")));
  expect(alerts[0].items).toHaveLength(3000);
  expect((await history())[0].alerts[0].message).toMatch(/^3000 new: post-0; .*\(the first \d+ are listed\)$/);
});

test("the memory is bounded, and keeps a long list that is briefly short", () => {
  const keys = (from: number, length: number) => Array.from({ length }, (_, at) => String(from + at));
  let seen = remembered([], keys(0, 8000));
  expect(remembered(seen, ["0"])).toHaveLength(8000);
  for (let from = 8000; from < 50_000; from += 8000) seen = remembered(seen, keys(from, 8000));
  expect(seen).toHaveLength(13_000);
});

test("whatever a list does, an item is new exactly when it is first listed", () => {
  const listOf = (ns: number[]) =>
    identify(ns.map((n) => ({ title: `Post ${n}`, url: `https://a.example/${n}`, text: "" })));
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(15), { maxLength: 8 }), { minLength: 2 }), ([first, ...later]) => {
      let memory = memoryOf(listOf(first));
      const seen = new Set(first);
      for (const ns of later) {
        const { added, list } = compareLists(memory, listOf(ns));
        expect(added.map(({ title }) => title)).toEqual(
          [...new Set(ns)].flatMap((n) => (seen.has(n) ? [] : `Post ${n}`)),
        );
        for (const n of ns) seen.add(n);
        memory = memoryOf(list, memory);
      }
    }),
    { seed: 1, numRuns: Number(process.env.SEEDS ?? 100) },
  );
});

test("however a list names its items, each is new once, and an edit is never new", () => {
  const site = "https://a.example";
  const namings = [
    (n: number) => ({ id: String(n) }),
    (n: number) => ({ id: String(n), url: `${site}/${n}` }),
    (n: number, at: number) => ({ id: String(at), url: `${site}/story/${n + 100}` }),
    (_: number, at: number) => ({ id: `row-${at + 1}` }),
    (_: number, at: number) => ({ url: `${site}/slide/${at}` }),
    (n: number, at: number) => ({ url: `${site}/${at === 0 ? "latest" : n}` }),
    () => ({ url: `${site}/all` }),
    () => ({}),
  ];
  const edit = fc.option(fc.record({ at: fc.nat(5), part: fc.constantFrom("title", "text") }));
  const step = fc.record({ fresh: fc.nat(3), length: fc.integer({ min: 1, max: 6 }), edit });
  fc.assert(
    fc.property(fc.constantFrom(...namings), fc.boolean(), fc.array(step), (nameOf, isOldestFirst, steps) => {
      let count = 0;
      const make = () => ({ n: ++count, title: `Notice ${count}`, text: `Berth ${count} is closed` });
      let posts = [make()];
      const listed = () =>
        identify((isOldestFirst ? posts.toReversed() : posts).map((it, at) => ({ ...it, ...nameOf(it.n, at) })));
      let memory = memoryOf(listed());
      for (const { fresh, length, edit } of steps) {
        const made = Array.from({ length: Math.min(fresh, length) }, make).reverse();
        const edited = edit && posts[edit.at];
        if (edited) edited[edit.part] += " (updated)";
        posts = [...made, ...posts].slice(0, length);
        const { added, list } = compareLists(memory, listed());
        expect(added.map(({ title }) => title).sort()).toEqual(made.map(({ title }) => title).sort());
        memory = memoryOf(list, memory);
      }
    }),
    { seed: 1, numRuns: Number(process.env.SEEDS ?? 200) },
  );
});
