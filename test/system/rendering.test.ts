import { expect, test } from "vitest";
import type { Client } from "../../shared/api/node-client.ts";
import { ON_LOOPBACK } from "../support/command.ts";
import { commandsOn } from "../support/scenario.ts";
import { type Handler, html, type Pages, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, searchFor, startVortal, temporaryFolder } from "../support/vortal.ts";
import { watching } from "../watch/support.ts";

const NEWS =
  "The pilot boat is out of service until Friday, so ships over ninety metres must wait at the outer anchorage for a tug.";
const script = (source: string, headers = {}) => reply(200, { "content-type": "text/javascript", ...headers }, source);
const shell = (source: string, body = '<div id="app"></div>') =>
  `<!doctype html><title>Harbour</title>${body}<script>${source}</script>`;
const SHOW = `const show = () => fetch("/news").then((it) => it.text()).then((text) => { app.innerHTML = "<p>" + text; });`;
const never: Handler = () => {};

async function read(api: Client, urls: string[], route = "POST /api/read", more = {}) {
  const sources = urls.map((url) => ({ kind: "url", id: url, url, ...more }));
  return collect(api.results(await api.call(route, { body: { sources } })));
}

const FRAME = `<header><a href="/">Harbour</a> <a href="/tides">Tides and currents</a></header><main id="app"></main>
  <footer>${"The harbour office is open on weekdays from eight to four. ".repeat(12)}</footer>`;

const APPS: Record<string, string> = {
  "/frame": shell(`${SHOW} show();`, FRAME),
  "/noscript": shell(`${SHOW} show();`, '<noscript>Please enable JavaScript.</noscript><div id="app"></div>'),
  "/late": shell(`${SHOW} app.textContent = "One moment"; setTimeout(show, 2500);`),
  "/ticker": shell(`${SHOW} show(); setInterval(() => { document.body.append(" "); }, 20);`),
  "/polling": shell(`${SHOW} show(); setInterval(() => fetch("/news?at=" + Date.now()), 50);`),
  "/long-poll": shell(`${SHOW} show(); fetch("/never");`),
  "/components": shell(
    `fetch("/news").then((it) => it.text()).then((text) => { document.querySelector("my-app").attachShadow({ mode: "open" }).innerHTML = "<p>" + text; });`,
    "<my-app></my-app>",
  ),
  "/moved": shell(`location.href = "/frame";`),
  "/barred-counter": shell(`${SHOW} show(); fetch("/private/count");`),
};

test("each kind of shell is read with its content, and one that robots.txt starves says so", async () => {
  const { api } = startVortal();
  const site = await serveSite({
    ...APPS,
    "/starved": shell(`fetch("/private/news").catch(() => { app.textContent = "No connection"; });`),
    "/robots.txt": reply(200, { "content-type": "text/plain" }, "User-agent: *\nDisallow: /private"),
    "/never": never,
    "*": NEWS,
  });
  const paths = [...Object.keys(APPS), "/starved"];
  const results = await read(
    api,
    paths.map((path) => site.url + path),
  );
  expect(Object.fromEntries(results.map(({ text, error }, at) => [paths[at], error ?? text]))).toEqual({
    ...Object.fromEntries(Object.keys(APPS).map((path) => [path, expect.stringContaining(NEWS)])),
    "/starved": "/private/news, which the page needs: barred by robots.txt",
  });
  expect(site.paths().filter((path) => path.startsWith("/private"))).toEqual([]);
});

test("an app with a hash router is crawled route by route, and a refresh finds what its script now says", async () => {
  const router = (word: string) =>
    script(`const id = Number(location.hash.slice(8));
      document.title = "Berth " + id;
      app.innerHTML = "<p>Berth " + "abcdefgh"[id].repeat(5) + " takes ${word}.</p><a href='#top'>Top</a>" + (id < 7 ? "<a href='#/berth/" + (id + 1) + "'>Next</a>" : "");`);
  const page =
    '<link rel="canonical" href="/"><link rel="stylesheet" href="/gone.css"><div id="app"></div><script src="/app.js"></script>';
  const isUnchanged: Handler = (request, response) =>
    reply(
      request.headers["if-none-match"] ? 304 : 200,
      { "content-type": "text/html", etag: '"1"' },
      page,
    )(request, response);
  const site = await serveSite({ "/": isUnchanged, "/app.js": router("tankers") });
  const { api } = startVortal();
  expect(await crawlToEnd(api, { name: "t", seeds: [site.url] })).toMatchObject({ fetched: 8, indexed: 8 });
  expect((await searchFor(api, "t", "fffff")).hits[0].url).toBe(`${site.url}/#/berth/5`);
  expect(site.paths().filter((path) => /app.js|gone.css/.test(path))).toHaveLength(2);

  site.pages["/app.js"] = router("ferries");
  await api.call("POST /api/topics/{topic}/crawl", { params: { topic: "t" }, body: { action: "refresh" } });
  await expect.poll(async () => (await searchFor(api, "t", "ferries")).total, { timeout: 60_000 }).toBe(8);
});

test("a host is remembered for its shell, and forgotten when its other pages gain nothing", async () => {
  const intro = `<p>${"Notices to mariners are published here as soon as they are issued. ".repeat(7)}</p>`;
  const pages: Pages = {
    "/shell": APPS["/frame"],
    "/half": shell(`${SHOW} show();`, `${intro}<div id="app"></div>`),
    "/static": shell(`fetch("/ran");`, intro),
    "/news": NEWS,
  };
  const site = await serveSite(pages);
  const { api, platform } = startVortal();
  const textOf = async (path: string, client = api) => (await read(client, [site.url + path]))[0].text;
  expect(await textOf("/half")).not.toContain(NEWS);
  await textOf("/shell");
  expect(await textOf("/half", startVortal({}, platform).api)).toContain(NEWS);
  for (let times = 0; times < 5; times++) await textOf("/static");
  expect(site.paths().filter((path) => path === "/ran")).toHaveLength(3);
});

test("a price that a script writes is read, and its shop is rendered from then on", async () => {
  const product = (shown: string) =>
    shell(
      `fetch("/price").then((it) => it.text()).then((text) => { price.textContent = text; });`,
      `<h1>Brass ship's bell</h1><p id="price" class="price">${shown}</p><button>Add to cart</button><p>${NEWS.repeat(5)}</p>`,
    );
  const site = await serveSite({ "/bell": product(""), "/price": "$49.50" });
  const { api } = startVortal();
  const url = `${site.url}/bell`;
  expect(await read(api, [url], "POST /api/prices/read", { render: "never" })).toMatchObject([{ amount: null }]);
  expect(await read(api, [url], "POST /api/prices/read")).toMatchObject([{ amount: "49.50", currency: "USD" }]);

  const params = { name: "bell" };
  await api.call("POST /api/prices", {
    body: { name: "bell", product: "Brass ship's bell", urls: [url], discover: "never" },
  });
  const check = async () => {
    await collect(api.results(await api.call("POST /api/prices/{name}/check", { params })));
    return (await api.call("GET /api/prices/{name}", { params })).offers;
  };
  expect(await check()).toMatchObject([{ amount: "49.50" }]);
  site.pages["/bell"] = product("$60.00");
  expect(await check()).toMatchObject([{ amount: "49.50" }]);
});

test("a watch of a shell sees what its script shows, and goes on rendering when the server sends text", async () => {
  const { site, see } = await watching();
  const app = (text: string) => script(`app.innerHTML = "<p>${text}</p>";`);
  const page = (text: string) => `<div id="app">${text}</div><script src="/app.js"></script>`;
  site.pages["/app.js"] = app("Open");
  expect(await see(page(""))).toMatchObject({ state: "ok", alerts: [] });
  expect(await see(page(NEWS))).toMatchObject({ state: "ok", changed: false, alerts: [] });
  site.pages["/app.js"] = app("Closed");
  expect(await see()).toMatchObject({ changed: true, alerts: [{ rule: null }] });
});

test("neither an empty shell in place of a page, nor a change of the setting, is a change", async () => {
  const { site, see, save } = await watching();
  site.pages["/news"] = NEWS;
  await see(html("Harbour", NEWS));
  expect(await see(shell("let unused;"))).toMatchObject({
    state: "failing",
    reason: "the site showed an empty shell",
    alerts: [],
  });
  expect(await see(shell(`${SHOW} show();`))).toMatchObject({ state: "ok", changed: false, alerts: [] });
  expect(await see(shell("let unused;"))).toMatchObject({ state: "failing", alerts: [] });
  site.pages["/page"] = APPS["/frame"];
  await save({ render: "never" });
  expect(await see()).toMatchObject({ state: "ok", changed: false, alerts: [] });
});

test("watches that release 1 kept of a shell raise no alert for being rendered, and then see a change", async () => {
  // The fixture's three watches (the text, a placeholder, and a value not found) were checked once at this address.
  const page = '<header>Harbour</header><div id="app">Loading</div><script src="/app.js"></script>';
  const site = await serveSite({ "/": page }, "127.0.15.19", 18719);
  const vortal = commandsOn(["--data", temporaryFolder(), ...ON_LOOPBACK]);
  await vortal("restore", "test/fixtures/shell-watches-1.jsonl.gz");
  const check = async (rate: number) => {
    site.pages["/app.js"] = script(`app.innerHTML = "<p>${rate}</p>";`);
    return (await vortal("watch", "check", "--all")).map(({ state, alerts }) => [state, alerts.length]);
  };
  expect(await check(61)).toEqual(Array(3).fill(["ok", 0]));
  expect(await check(62)).toEqual(Array(3).fill(["ok", 1]));
});
