import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packForImport } from "../../shared/import/condense.ts";
import { read, zipOf } from "./support.ts";

const url = "https://example.org/a";
const fromBackup = async (watch, settings = {}) =>
  (await read(JSON.stringify({ settings, watching: { a: { url, ...watch } } }))).watches[0];

test("a backup's watch takes the settings of its tags and the global ones, and the old file beside it is passed over", async () => {
  const application = { global_ignore_text: ["Clock"], notification_urls: ["ntfy://all"] };
  const { format, watches } = await read(
    await zipOf({
      "changedetection.json": {
        settings: { application, headers: { A: "1" }, requests: { time_between_check: { hours: 1, minutes: 30 } } },
      },
      "url-watches.json": { watching: { gone: { url: "https://example.org/gone" } } },
      "t/tag.json": { title: "Ports", include_filters: ["xpath://h1"], notification_urls: ["ntfy://ports"] },
      "u/tag.json": { title: "By address", url_match_pattern: "*://EXAMPLE.org/*", subtractive_selectors: ["nav"] },
      "a/watch.json": { url, title: "Port News!", tags: ["t"], include_filters: ["main"], paused: true },
      "a/headers.txt": "# note\nB: 2\n",
      "b/watch.json": "{ damaged",
    }),
  );
  expect(format).toBe("changedetection.io");
  expect(watches).toMatchObject([
    {
      ...{ name: "port-news", css: "main", xpath: "//h1", ignore: ["nav"], ignoreLines: ["(?i:Clock)"], every: "90m" },
      ...{
        tags: ["ports", "by address"],
        headers: { A: "1", B: "2" },
        destinations: ["ntfy://ports"],
        paused: true,
        notes: [],
      },
    },
    { kind: "skipped", notes: ["Its watch.json is damaged."] },
  ]);
});

const day = { enabled: true, start_time: "09:00", duration: { hours: "8", minutes: "00" } };
const steps = [
  { operation: "Goto site" },
  { operation: "Enter text in field", selector: "#user", optional_value: "ann" },
  { operation: "Execute JS", optional_value: "steal()" },
  { operation: "Click element containing text", optional_value: "Sign in" },
];

test.each([
  [
    { minutes_between_check: 20, css_filter: "h1", tag: "a, b" },
    { every: "20m", css: "h1", tags: ["a", "b"] },
  ],
  [
    {
      time_between_check: { minutes: 15 },
      time_schedule_limit: { enabled: true, timezone: "Europe/Oslo", monday: day, friday: day },
    },
    { cron: "*/15 9-16 * * 1,5", timezone: "Europe/Oslo", notes: [] },
  ],
  [
    { fetch_backend: "html_webdriver", browser_steps: steps },
    {
      steps: [{ action: "fill", value: "ann" }, { target: "text=Sign in" }],
      notes: [expect.stringContaining("step 3")],
    },
  ],
  [
    {
      trigger_text: ['say "yes"'],
      conditions: [{ field: "extracted_number", operator: "<", value: "9" }, { field: "None" }],
      sort_text_alphabetically: true,
    },
    {
      rules: ['if (modified() and matches(text(), "(?i:say \\"yes\\")") and number(text()) < 9) notify()'],
      notes: [expect.stringContaining("hold again")],
    },
  ],
  [
    { ignore_text: ["/(a)\\1/", "b"] },
    { ignoreLines: ["(?i:b)"], notes: [expect.stringMatching(/ignoreLines.*back-references/)] },
  ],
  [{ include_filters: ["p[", "//h1"] }, { xpath: "//h1", notes: [expect.stringContaining("Left out of css: p[")] }],
  [
    { include_filters: ["xpath://div[tokenize(., 'a(b)')]"] },
    { notes: [expect.stringContaining("no function tokenize")] },
  ],
  [{ include_filters: ["p:-soup-contains('a')"] }, { css: "p:contains('a')", notes: [] }],
  [{ include_filters: ["//p[ends-with(text(), 'a') and (last() > 1)]"] }, { notes: [] }],
  [{ proxy: "in-another-file" }, { paused: true, notes: [expect.stringContaining("proxy")] }],
  [{ url: `${url}?day={% now 'utc' %}` }, { kind: "skipped", notes: [expect.stringContaining("template")] }],
  [{ url: "file:///etc/hosts" }, { kind: "skipped" }],
  [{ processor: "restock_diff" }, { kind: "price", urls: [{ url }], alertOn: ["stock", "price"], every: "3h" }],
  [
    {
      processor: "restock_diff",
      restock: { currency: "EUR" },
      restock_settings: { follow_price_changes: true, price_change_min: 1.234 },
    },
    { below: "1.23 EUR", alertOn: [] },
  ],
])("changedetection.io's %j", async (watch, expected) => expect(await fromBackup(watch)).toMatchObject(expected));

test.each([
  ["filter: css:h1,html2text", { css: "h1", notes: [] }],
  ["filter: [{css: {selector: li, skip: 1, maxitems: 2}}]", { css: "li:gt(0):lt(2)", text: "source" }],
  ["filter: [html2text]", { notes: [expect.stringContaining("Only what a visitor sees")] }],
  ["filter: [{css: script#data}, html2text]", { text: "source", notes: [] }],
  ["filter: [{jq: '.a[].b'}]", { json: ["$.a[*].b"] }],
  ["data: {q: [a b, c]}\ncookies: {s: 1}", { method: "post", body: "q=a+b&q=c", cookie: "s=1" }],
  ["enabled: no\ntags: a, b", { paused: true, tags: ["a", "b"] }],
  [
    "use_browser: true\nadditions_only: true\nfilters: [html2text, {keep_lines_containing: $5}]",
    { render: "always", filters: [{ keep: "\\$5" }], rules: ["if (added()) notify()"] },
  ],
  [
    "diff_tool: rm\nfilter: [{shellpipe: rm}, {grep: a}]",
    {
      notes: [
        "Its setting diff_tool is left out.",
        "Its filter shellpipe and those after it are left out, since Vortal runs no command.",
        expect.stringContaining("no longer alert"),
      ],
    },
  ],
])("a job with %j", async (settings, expected) => {
  const { watches } = await read(`# Jobs\n---\nurl: ${url}\n${settings}\n---\nname: Disk\ncommand: df\n---\n`);
  expect(watches).toMatchObject([expected, { name: "disk", kind: "skipped" }]);
});

test("OPML's folders become tags, and a feed in two of them is one watch", async () => {
  const feed = `<outline text="Port &amp; Sea" xmlUrl="${url}?a=1&b=2" htmlUrl="https://example.org/"/>`;
  const opml = `<?xml version="1.0" encoding="ISO-8859-1"?><opml><body><outline text="Grèves">${feed}</outline>
    <outline title="Work">${feed}</outline><outline xmlurl="feed://example.org/b"></outline></body></opml>`;
  expect((await read(Buffer.from(opml, "latin1"))).watches).toMatchObject([
    { name: "port-sea", url: `${url}?a=1&b=2`, tags: ["grèves", "work"] },
    { name: "example.org-b", url: "http://example.org/b" },
  ]);
});

const other = "https://example.org/map/@1,2,3z";

test.each([
  ["lines", `# Mine\n\n${url}\r\n  ${other}  \n${url}\n`],
  ["a title and bare hosts", "My pages\nexample.org/a\nexample.org/map/@1,2,3z"],
  ["one line", `${url}, ${other}`],
  ["Markdown", `- [A](${url})\n- [Map](${other}).`],
  ["a table", `Pages\nName;URL\nA;${url}\nMap;${other}`],
  ["a table with no header", `${url},The first\n"${other}",The map`],
  ["changedetection.io's export", `${url} ['0b1e']\r\n${other} []\r\n`],
  ["JSON", JSON.stringify([url, other])],
  ["UTF-16", Buffer.from(`\ufeff${url}\n${other}`, "utf16le")],
])("a list is read from %s", async (_, file) => {
  expect((await read(file)).watches.map((watch) => [watch.url, watch.tags])).toEqual([
    [url, undefined],
    [other, undefined],
  ]);
});

test("a list gives titles and tags, and names the lines that have no address", async () => {
  expect((await read(`title,url,tags\nPorts,${url},"a, b"`)).watches).toMatchObject([
    { name: "ports", tags: ["a", "b"] },
  ]);
  expect(await read(`${url} a, b\nhtps:/typo`)).toMatchObject({
    watches: [{ tags: ["a", "b"] }],
    notes: ["No web address is in line 2."],
  });
});

test.each([
  ["", /holds no watch/],
  ["<!doctype html><p>Hello", /is not a changedetection/],
  [`name: a\nurl: ${url}\nevery: 5m`, /vortal watch add/],
  [`url: ${url}\nfilter: [a`, /not YAML at line 2/],
  ["PK\x03\x04 cut short", /archive cannot be read/],
])("%j is refused with the cause", (file, cause) => expect(read(file)).rejects.toThrow(cause));

test("a backup's snapshots are neither unpacked nor sent", async () => {
  const zip = await zipOf({ "a/watch.json": { url }, "a/1.txt": "x".repeat(5 * 2 ** 20) }, { level: 0 });
  const packed = await packForImport(zip);
  expect(packed.length).toBeLessThan(1000);
  expect((await read(Buffer.from(packed, "base64"))).watches).toMatchObject([{ url }]);
});

test("an archive that unpacks to too much is refused, whatever size it declares", async () => {
  const zip = Buffer.from(await (await zipOf({ "a/watch.json": " ".repeat(2 ** 20) })).arrayBuffer());
  const declaring = (bytes: number) => {
    zip.writeUInt32LE(bytes, zip.indexOf("PK\x01\x02") + 24);
    return read(zip);
  };
  await expect(declaring(2 ** 31)).rejects.toThrow(/more than 64 MB/);
  await expect(declaring(100)).rejects.toThrow(/archive cannot be read/);
  const gzip = Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(2 ** 20))));
  await expect(read(gzip)).rejects.toThrow(/more than 64 MB/);
});
