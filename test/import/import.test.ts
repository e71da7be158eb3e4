import { expect, test } from "vitest";
import { serveService } from "../alert/chat-services.ts";
import { html, serveSite } from "../support/site.ts";
import { collect, startVortal, travel } from "../support/vortal.ts";

async function withImport() {
  const { api, platform } = startVortal();
  const site = await serveSite({ "*": html("Bell", "Sold out") });
  const send = (watches: object[], options = {}) => {
    const watching = watches.map((watch, date_created) => ({ url: site.url, date_created, ...watch }));
    return api.call("POST /api/watch-imports", {
      body: { text: JSON.stringify({ watching: { ...watching } }), ...options },
    });
  };
  const outcomes = async (...given) => (await send(...given)).watches.map(({ name, status }) => `${name} ${status}`);
  const names = async () => (await api.call("GET /api/watches")).watches.map(({ name }) => name);
  return { api, platform, site, send, outcomes, names };
}

test("a dry run saves nothing, and the import then alerts by the file's own channel and trigger", async () => {
  const { api, site, send, names } = await withImport();
  const ntfy = await serveService("ntfy", Date.now, "/stays-secret", "/");
  const notification_urls = [ntfy.url.replace("http", "ntfy"), "pover://a@b"];
  const file = [{ title: "Bell", trigger_text: ["IN STOCK"], notification_urls }];
  const expected = {
    name: "bell",
    notify: ["ntfy"],
    notes: [expect.stringContaining("hold again"), expect.stringContaining("pover://… has no channel")],
  };
  expect((await send(file, { dryRun: true })).watches).toMatchObject([{ ...expected, status: "new" }]);
  expect([await names(), (await api.call("GET /api/alerts/settings")).webhooks]).toEqual([[], []]);

  expect((await send(file)).watches).toMatchObject([{ ...expected, status: "imported" }]);
  for (const text of ["Sold out", "Soon", "In stock"]) {
    site.pages["*"] = html("Bell", text);
    await collect(api.results(await api.call("POST /api/watch-checks", { body: { names: ["bell"] } })));
  }
  expect(ntfy.messages).toMatchObject([{ text: expect.stringContaining("In stock") }]);
  expect((await send([{ title: "Horn", css_filter: "p", notification_urls }])).watches[0].notify).toEqual(["ntfy"]);
});

test("a watch that posts another body to a watched address is imported, once", async () => {
  const { outcomes } = await withImport();
  const [rope, chain] = ["rope", "chain"].map((title) => ({ title, method: "POST", body: `q=${title}` }));
  await outcomes([rope]);
  expect(await outcomes([chain])).toEqual(["chain imported"]);
  expect(await outcomes([chain, rope])).toEqual(["chain exists", "rope exists"]);
});

test("a second import doubles nothing and overwrites nothing, not even a watch that was edited since", async () => {
  const { api, site, outcomes, names } = await withImport();
  await api.call("POST /api/watches", { body: { name: "bell", url: `${site.url}/mine` } });
  const file = [
    { title: "Bell" },
    { title: "Bell" },
    { title: "Horn", css_filter: "p" },
    { title: "Bell", processor: "restock_diff", paused: true },
  ];
  expect(await outcomes(file)).toEqual(["bell-2 imported", "bell-3 imported", "horn imported", "bell imported"]);
  await api.call("POST /api/watches", { body: { name: "horn", url: site.url, css: "title" } });
  expect(await outcomes([...file, { title: "Rope", css_filter: "b" }])).toEqual([
    ...["bell-2", "bell-3", "horn", "bell"].map((name) => `${name} exists`),
    "rope imported",
  ]);
  expect(await names()).toEqual(["bell", "bell-2", "bell-3", "horn", "rope"]);
  expect((await api.call("GET /api/watches/{watch}", { params: { watch: "horn" } })).definition.css).toBe("title");
  expect(await api.call("GET /api/prices/{name}", { params: { name: "bell" } })).toMatchObject({ paused: true });
});

test.each([
  [
    { filter_text_removed: false, filter_text_replaced: false },
    ["a|b", "a|c", "a|c|d", "e|c|d|f", "e|c"],
    [0, 0, 1, 1, 0],
  ],
  [{ conditions: [{ field: "word_count", operator: ">=", value: "3" }] }, ["a", "long|words", "a b|c"], [0, 0, 1]],
  [{ conditions: [{ field: "word_count", operator: "==", value: "2" }] }, ["a", "a|b", "a b|c"], [0, 1, 0]],
  [{ include_filters: ["xpath://p[matches(., '^b', 'i')]"] }, ["a|Bell", "c|Bell", "c|Buoy"], [0, 0, 1]],
])("a watch with %j alerts as it did there", async (watch, pages, expected) => {
  const { api, site, send } = await withImport();
  await send([{ title: "w", paused: true, ...watch }]);
  const counts: number[] = [];
  for (const page of pages) {
    site.pages["*"] = `<p>${page.replaceAll("|", "<p>")}`;
    const [{ alerts }] = await collect(
      api.results(await api.call("POST /api/watch-checks", { body: { names: ["w"] } })),
    );
    counts.push(alerts.length);
  }
  expect(counts).toEqual(expected);
});

test("a request that runs out of time says where to go on", async () => {
  const { platform, site, send, names } = await withImport();
  const file = Array.from({ length: 40 }, (_, at) => ({ url: `${site.url}/${at}`, title: "Page", paused: true }));
  const swap = platform.table.swap.bind(platform.table);
  let writes = 0;
  platform.table.swap = (...given) => {
    if (++writes === 1) travel(platform, 20_000);
    return swap(...given);
  };
  const first = await send(file);
  const rest = await send(file, { from: first.next });
  expect([first.watches.length, rest.watches.length, rest.next]).toEqual([32, 8, undefined]);
  expect(new Set(await names()).size).toBe(40);
});
