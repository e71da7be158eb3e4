import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { describedApi } from "../support/described-api.ts";
import { serveMail } from "../support/mail.ts";
import { serveProvider } from "../support/providers.ts";
import { html, reply, serveSite } from "../support/site.ts";

const rates = (rate: number) => `<title>Rates</title><table><tr><th>Route<th>Rate<tr><td>Gulf<td>${rate}</table>`;
const shop = (price: number) => {
  const product = { "@type": "Product", name: "Acme QX-700 radio", offers: { price, priceCurrency: "USD" } };
  return `<title>${product.name}</title><h1>${product.name}</h1><p>$${price}.00</p><button>Add to cart</button>
    <script type="application/ld+json">${JSON.stringify(product)}</script>`;
};

/** Everything in a world differs with its `name` and `size`, and so does the length of what is said of it. */
async function worldOf(name: string, size: number) {
  const lastWords = `So ends ${name}.`;
  const story = `${"A VLCC is a very large tanker, and its freight is crude oil. ".repeat(size)}${lastWords}`;
  const site = await serveSite({
    "/": html(`Shipping ${name}`, `Shipping and freight news of tankers. ${name}`, ["/vlcc", "/soup"]),
    "/vlcc": html(`VLCC ${name}`, story),
    "/soup": html("Soup", "Simmer onions, potatoes and haddock in milk."),
    "/rates": rates(5 * size),
    "/north": shop(300 * size),
    "/south": shop(280 * size),
    "/hook": reply(200),
  });
  const sources = (...paths: string[]) => paths.map((path) => ({ kind: "url", id: path, url: site.url + path }));
  const params = { topic: name, watch: name, name, version: "2", recipient: `${name}@example.org` };
  return { name, size, site, sources, params, lastWords };
}

async function useSettings(ask, { name, size, site, params }) {
  await ask("GET /health");
  await ask("GET /api/openapi.json");
  const { token } = await ask("POST /api/tokens", { body: { name, role: size > 1 ? "admin" : "read" } });
  await ask("GET /api/session", { token });
  await ask("GET /api/tokens");
  await ask("PUT /api/provider", { body: { provider: "searxng", url: site.url } });
  await ask("GET /api/provider");
  await ask("POST /api/provider/test");
  await ask("POST /api/alerts/webhooks", { body: { name, url: `${site.url}/hook`, format: "slack" } });
  const smtpUrl = (await serveMail()).url;
  await ask("POST /api/alerts/settings", { body: { smtpUrl, recipients: [params.recipient] } });
  await ask("GET /api/alerts/settings");
  await ask("POST /api/doctor/foundation");
  vi.stubEnv("VORTAL_BROWSER", "/no/browser");
  await ask("POST /api/doctor/services", { body: { to: params.recipient } });
  await ask("POST /api/alerts/test", { body: { to: [name, params.recipient] } });
}

async function useTopic(ask, { name, size, site, sources, params, lastWords }, api) {
  const definition = { name, defining: ["VLCC"], positive: ["shipping", "freight", name], seeds: [site.url] };
  const page = `${site.url}/vlcc`;
  await ask("POST /api/senses/topic", { body: definition });
  await ask("POST /api/seeds", { body: { topic: definition } });
  await ask("POST /api/topic-trials", { body: { definition, url: page } });
  await ask("POST /api/topics", { body: definition });
  await ask("POST /api/topics/{topic}/crawl", { params, body: { maxPages: 10 * size } });
  while ((await ask("GET /api/topics/{topic}/crawl", { params })).status === "running") await api.pause(200);
  await ask("POST /api/topics/{topic}/why", { params, body: { url: page } });
  await ask("POST /api/topics/{topic}/review", { params, body: { limit: 2 } });
  await ask("POST /api/topics/{topic}/saved-searches", { params, body: { name, q: "tanker" } });
  const record = { kind: "record", id: name, title: name, text: `A tanker of ${name}` };
  await ask("POST /api/topics/{topic}/documents", { params, body: { sources: [record, ...sources("/gone")] } });
  await ask("POST /api/topics/{topic}/saved-searches/check", { params });

  const query = { q: "tanker", with: "explain,summaries,passages,counts,clusters,senses" };
  const search = (format: string) => ask("GET /api/topics/{topic}/search", { params, query: { ...query, format } });
  const { hits } = await search("json");
  expect(await search("atom")).toMatch(/<\/feed>\n$/);
  expect((await search("csv")).split("\r\n")).toHaveLength(hits.length + 2);
  const { id } = hits.find(({ url }) => url === page);
  expect(await ask("GET /api/topics/{topic}/copy", { params, query: { id } })).toContain(lastWords);
  expect((await ask("GET /api/topics/{topic}/page", { params, query: { id } })).text).toContain(lastWords);
  await ask("GET /api/about");
  await ask("GET /api/search", { query: { q: "tankre", with: "counts,explain" } });
  await ask("GET /api/completions", { query: { q: name.slice(0, 3) } });
  await ask("GET /api/topics/{topic}/completions", { params, query: { q: name.slice(0, 3) } });
  await ask("POST /api/terms/describe", { body: { description: `Crude oil tankers, but not ${name}` } });
  await ask("POST /api/terms/expand", { body: { defining: ["tanker", "freight"], topic: name } });
  await ask("POST /api/topics/{topic}/marks", { params, body: { id, onTopic: true } });
  for (const path of ["", "/about", "/opensearch.xml", "/export", "/marks", "/saved-searches"])
    await ask(`GET /api/topics/{topic}${path}`, { params });
  await ask("GET /api/topics");
}

async function usePages(ask, { size, sources }) {
  const word = size > 1 ? "tanker" : "freight";
  await ask("GET /api/senses", { query: { word } });
  await ask("POST /api/senses/query", { body: { query: word } });
  const body = { sources: sources("/vlcc", "/north", "/gone") };
  await ask("POST /api/read", { body });
  await ask("POST /api/uploads", { body: { base64: btoa(word) } });
  await ask("POST /api/prices/read", { body });
  await ask("POST /api/rate", { body: { ...body, query: word } });
  const sample = async (...paths) => [(await ask("POST /api/samples", { body: { sources: sources(...paths) } })).job];
  await ask("POST /api/terms/mine", {
    body: { relevant: await sample("/", "/vlcc"), irrelevant: await sample("/soup") },
  });
}

async function useWatch(ask, { name, size, site, params }) {
  const values = { [name]: { row: "Gulf", column: "Rate" } };
  const body = { name, url: `${site.url}/rates`, values, rules: [`if (${name} > ${6 * size}) notify(); download()`] };
  await ask("POST /api/watch-drafts/validate", { body });
  await ask("POST /api/watch-drafts/copy", { body });
  const clicked = `<p id="${name}" data-vortal-picked="0">Gulf: ${size}</p>`;
  await ask("POST /api/watch-drafts/pick", { body: { html: clicked, as: "value" } });
  const numbered = `<p data-vortal-number="${size}">Gulf</p>`;
  await ask("POST /api/watch-drafts/marks", { body: { html: numbered, draft: { url: body.url, css: "p" } } });
  await ask("POST /api/watches", { body });
  await ask("POST /api/watches/{watch}/check", { params });
  site.pages["/rates"] = rates(70 * size);
  await ask("POST /api/watch-checks", { body: { names: [name] } });
  await ask("POST /api/watch-drafts/test", { body });
  for (const path of ["", "/history", "/history/{version}", "/downloads", "/series", "/series.csv"])
    await ask(`GET /api/watches/{watch}${path}`, { params });
  expect(await ask("GET /api/watches/{watch}/history/{version}/page", { params })).toBe(rates(70 * size));
  vi.stubEnv("VORTAL_BROWSER", undefined);
  const pictured = { ...params, watch: `${name}-pictured`, version: 1 };
  await ask("POST /api/watches", { body: { name: pictured.watch, url: body.url, render: "always" } });
  await ask("POST /api/watches/{watch}/check", { params: pictured });
  await ask("GET /api/watches/{watch}/history/{version}/screenshot", { params: pictured });
  await ask("DELETE /api/watches/{watch}", { params: pictured });
  for (const action of ["pause", "resume"]) await ask(`POST /api/watches/{watch}/${action}`, { params });
  await ask("POST /api/watch-urls", { body: { urls: [`${site.url}/soup`], tags: name } });
  await ask("POST /api/watch-imports", { body: { text: `${site.url}/vlcc ${name}` } });
  await ask("GET /api/watches");
  await ask("POST /api/watch-actions", { body: { action: "remove", tag: name } });
}

async function usePriceWatch(ask, { name, size, site, params }) {
  const [north, south] = [`${site.url}/north`, `${site.url}/south`];
  const body = { name, product: "Acme QX-700 radio", urls: [north], below: `${290 * size} USD`, discover: "never" };
  await ask("POST /api/prices", { body });
  await ask("POST /api/prices/{name}/shops", { params, body: { url: south } });
  await ask("POST /api/prices/{name}/check", { params });
  await ask("GET /api/prices/{name}", { params });
  for (const format of ["json", "csv"]) await ask("GET /api/prices/{name}/history", { params, query: { format } });
  for (const action of ["pause", "resume"]) await ask(`POST /api/prices/{name}/${action}`, { params });
  await ask("DELETE /api/prices/{name}/shops", { params, query: { url: north } });
  await ask("GET /api/prices");
}

async function backUpAndRemove(ask, { params }) {
  await ask("GET /api/home");
  await ask("GET /api/alerts");
  await ask("POST /api/alerts/feed");
  await ask("GET /api/alerts/feed");
  await ask("POST /api/alerts/retry");
  await ask("POST /api/alerts/digest");
  const { job } = await ask("POST /api/export");
  await ask("DELETE /api/jobs/{id}", { params: { id: job } });
  const { part } = await ask("POST /api/restore/parts", { body: { base64: gzipSync("[]").toString("base64") } });
  await ask("POST /api/restore", { body: { subject: "topic", parts: [part] } });
  await ask("POST /api/tokens", { body: { name: `${params.name}-next` } });
  for (const path of [
    "alerts/feed",
    "alerts/waiting/{recipient}",
    "alerts/webhooks/{name}",
    "prices/{name}",
    "watches/{watch}",
    "topics/{topic}/saved-searches/{name}",
    "topics/{topic}",
    "tokens/{name}",
  ])
    await ask(`DELETE /api/${path}`, { params });
}

/** These have only one thing to say here. So do the routes that reply `{}`. */
const ALWAYS_THE_SAME = [
  "GET /health",
  "POST /api/doctor/foundation",
  "GET /api/openapi.json",
  "DELETE /api/alerts/waiting/{recipient}",
];

test("every route answers twice over a socket, whole and as the API describes it", async () => {
  const { ask, api, replies } = await describedApi();
  for (const world of [await worldOf("ann", 1), await worldOf("bartholomew", 30)]) {
    await serveProvider("searxng", () => [{ url: `${world.site.url}/vlcc` }]);
    for (const use of [useSettings, useTopic, usePages, useWatch, usePriceWatch, backUpAndRemove])
      await use(ask, world, api);
  }

  const isCovered = (operation: string, texts: string[]) =>
    ALWAYS_THE_SAME.includes(operation) || texts[0] === "{}" ? texts.length > 1 : new Set(texts).size > 1;
  const left = [...replies].filter((asked) => !isCovered(...asked)).map(([operation]) => operation);
  expect(left, "Routes that this test must ask twice, with different replies").toEqual([]);
}, 120_000);
