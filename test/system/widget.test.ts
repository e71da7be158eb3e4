import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { allRoutes } from "../../shared/api/routes.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { addRecords, crawlToEnd } from "../support/vortal.ts";
import { expectTexts, faultsOfView, PHONE, press, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

const TITLE = "<img src=x onerror=alert(1)> Tankers";
const MANUAL = `<!doctype html><title>${TITLE.replace("<", "&lt;")}</title><main><h1>Tankers</h1>
  <h2 id="hull">Hull</h2><p>A double hull keeps the cargo from the sea.</p>
  <h2 id="ballast">Ballast</h2><p>Ballast water steadies an empty ship.</p><a href="/ferries">Ferries</a></main>`;

const HOSTILE = `* { font: italic 40px/3 serif !important; color: red !important; text-transform: uppercase !important }
  html { font-size: 4px !important } input, a, span, :not(:defined) { display: none !important }
  body > div { overflow: hidden; height: 60px; transform: scale(1) }`;

/** A public topic, a private one, and a page of another origin with the tag, harsh styles and a strict policy. */
async function embedded() {
  const { url, api, token, signInUrl } = await serveEmpty([], { VORTAL_MODEL: "none" });
  const site = await serveSite({ "/": MANUAL, "/ferries": html("Ferries", "A ferry on ballast too.") });
  await crawlToEnd(api, { name: "sea ships", title: "Ships & more", public: true, seeds: [site.url] });
  await addRecords(api, "diary", [{ id: "1", text: "secret ballast" }]);
  const policy = `default-src 'none'; style-src 'self'; script-src ${url}; connect-src ${url}; require-trusted-types-for 'script'`;
  const body = `<!doctype html><html lang="en"><title>Host</title><link rel="stylesheet" href="/sheet">
    <div><script src="${url}widget.js" data-topic="sea ships" async></script></div>`;
  const host = await serveSite({
    "/": reply(200, { "content-type": "text/html", "content-security-policy": policy }, body),
    "/sheet": reply(200, { "content-type": "text/css" }, HOSTILE),
    "/blank": "",
  });
  // A second tab, which may ask other origins.
  const page = await (await open(`${host.url}/blank`, PHONE)).context().newPage();
  await page.goto(host.url);
  return { url, token, signInUrl, site, host, page };
}

test("a page of another origin searches a public topic with one tag, and reaches nothing else", async () => {
  const { url, token, signInUrl, site, host, page } = await embedded();
  const [field, options, status] = [
    page.getByRole("combobox", { name: "Search" }),
    page.getByRole("option"),
    page.getByRole("status"),
  ];
  expect(gzipSync(await (await fetch(`${url}widget.js`)).text()).length).toBeLessThan(15_000);

  // The reply to the first word is held until the second has been answered.
  const held = new Promise((hold) => page.route(/q=hull/, hold));
  await field.fill("hull");
  const late = await held;
  await field.fill("balla");
  await expectTexts(status).toEqual(["2 results"]);
  await late.continue().catch(() => {});
  await expectTexts(options).toEqual([
    expect.stringMatching(`^<img.*Tankers\nTankers › Ballast\n`),
    expect.stringMatching(/^Ferries/),
  ]);

  const lookOf = () =>
    options.last().evaluate((option) => {
      const { fontSize, fontStyle, textTransform, color } = getComputedStyle(option);
      const { x, y, right } = option.getBoundingClientRect();
      const isSeen = option.contains(option.getRootNode().elementFromPoint(x + 20, y + 20)) && right <= innerWidth;
      return { fontSize, fontStyle, textTransform, color, isSeen };
    });
  const look = { fontSize: "14px", fontStyle: "normal", textTransform: "none", isSeen: true };
  expect(await lookOf()).toEqual({ ...look, color: "rgb(29, 34, 32)" });
  expect(await faultsOfView(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await lookOf()).toEqual({ ...look, color: "rgb(232, 235, 232)" });

  await field.press("Escape");
  expect(await field.getAttribute("aria-expanded")).toBe("false");
  for (const key of ["ArrowUp", "ArrowDown"]) await field.press(key);
  expect(await field.getAttribute("aria-activedescendant")).toBe(await options.first().getAttribute("id"));
  await field.press("Enter");
  await page.waitForURL(`${site.url}/#ballast`);

  // While it intercepts anything, Playwright answers preflights itself.
  await page.unrouteAll();
  await page.goto(host.url);
  const operations = [...Object.keys(await allRoutes()), "POST /mcp", "GET /api/openapi.json", "GET /health"];
  const readable = (topic: string, init = {}) =>
    page.evaluate(
      async ([url, operations, topic, init]) => {
        const asked = operations.map((operation) => {
          const [method, path] = operation.replace(/\{\w+\}/g, topic).split(" /");
          return fetch(url + path, { method, ...init }).then(
            () => [operation],
            () => [],
          );
        });
        return (await Promise.all(asked)).flat().sort();
      },
      [url, operations, topic, init],
    );
  expect(await readable("sea ships")).toEqual(
    ["about", "completions", "opensearch.xml", "search"].map((name) => `GET /api/topics/{topic}/${name}`),
  );
  expect(await readable("diary")).toEqual([]);
  expect(await readable("sea ships", { headers: { authorization: `Bearer ${token}` } })).toEqual([]);

  await page.route(/\/search\?/, (route) =>
    route.fulfill({ status: 429, headers: { "access-control-allow-origin": "*" } }),
  );
  await field.fill("ferry takes");
  await see(page, "Too many searches");
  await page.unrouteAll();
  await field.press("Enter");
  await page.waitForURL(`${site.url}/ferries`);

  await page.goto(`${url}#/portal/sea%20ships`);
  const template = await page.evaluate(async () => {
    const text = await (await fetch(document.querySelector("link[rel=search]").href)).text();
    return text.match(/"text\/html" template="([^"]+)"/)[1];
  });
  await page.goto(template.replace("{searchTerms}", "double+hull"));
  await expectTexts(page.getByRole("list", { name: "Results" }).getByRole("heading")).toEqual([TITLE]);

  await page.goto(signInUrl);
  await page.getByRole("navigation").first().waitFor();
  await page.goto(`${url}#/topics/sea%20ships/share`);
  await see(page, `<script src="${url}widget.js" data-topic="sea ships" async></script>`);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Copies as WARC")]);
  expect(download.suggestedFilename()).toBe("sea ships.warc.gz");
  expect(String(gunzipSync(readFileSync(await download.path())))).toContain(MANUAL);
});
