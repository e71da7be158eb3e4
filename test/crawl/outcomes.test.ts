import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY } from "../../shared/text/duration.ts";
import { OUTAGES } from "../support/outages.ts";
import { type Handler, html, type Pages, reply, serveSite } from "../support/site.ts";
import { startCrawler } from "./crawler.ts";

async function crawled(pages: Pages, topic = {}) {
  const site = await serveSite({
    "/": html(
      "Home",
      "Start",
      Object.keys(pages).filter((path) => path !== "*"),
    ),
    ...pages,
  });
  const crawler = await startCrawler({ seeds: [site.url], ...topic });
  return { site, crawler, status: await crawler.crawl() };
}

const page =
  (render: (url: URL) => string): Handler =>
  (request, response) =>
    reply(200, {}, render(new URL(request.url!, "http://site")))(request, response);
const range = (length: number) => Array.from({ length }, (_, n) => n + 1);
const ISSUE = html("Issue 1", "The walrus issue.");

test("when one of two identical pages moves on, the other gives the result in the same refresh", async () => {
  const { site, crawler } = await crawled({ "/latest": ISSUE, "/issue1": ISSUE });
  const [first] = await crawler.found("walrus");
  site.pages[first] = html("Issue 2", "The narwhal number.");

  await crawler.wait(DAY);

  expect(await crawler.found("narwhal")).toEqual([first]);
  expect(await crawler.found("walrus")).toEqual(["/issue1", "/latest"].filter((path) => path !== first));
});

test.for<[string, string | Handler]>([
  ["a redirect", reply(302, { location: "/" })],
  ["off topic", html("Soup", "Lentils")],
  ["missing", reply(404)],
  ["forbidden", reply(403)],
  ["failing", reply(500)],
  ["a captcha", OUTAGES["a captcha"]],
  ["no page", reply(200, { "content-type": "image/png" }, "x")],
])("a URL that was %s is asked for again, ever more seldom, and indexed once it gives a page", async ([, before]) => {
  const { site, crawler } = await crawled({ "/x": before }, { defining: ["walrus", "start"] });
  let daysAsked = 0;
  for (let day = 0; day < 4; day++) {
    site.requests.length = 0;
    await crawler.wait(DAY);
    if (site.paths().includes("/x")) daysAsked++;
  }
  expect(daysAsked).toBe(2);

  site.pages["/x"] = ISSUE;
  await crawler.wait(4 * DAY);
  expect(await crawler.found("walrus")).toEqual(["/x"]);
});

test("a page that moves with no redirect is found at its new address alone", async () => {
  const { site, crawler } = await crawled({ "/old": ISSUE });
  Object.assign(site.pages, { "/": html("Home", "Start", ["/new"]), "/old": reply(404), "/new": ISSUE });
  await crawler.refresh();
  expect((await crawler.search("walrus")).map(({ path }) => path)).toEqual(["/new"]);
});

test("a page that has gone leaves when marked off topic, and is back, still gone, when the mark is lifted", async () => {
  const { site, crawler } = await crawled({ "/x": ISSUE });
  site.pages["/x"] = reply(404);
  await crawler.refresh();
  const mark = async (onTopic: boolean | null) => {
    const body = { id: `${site.url}/x`, onTopic };
    await crawler.api().call("POST /api/topics/{topic}/marks", { params: { topic: "site" }, body });
    await crawler.finish();
    return crawler.search("walrus");
  };

  expect(await mark(false)).toEqual([]);
  await crawler.refresh();
  expect(await mark(null)).toMatchObject([{ gone: true }]);
});

test("only robots directives that bar Vortal, and only a prompt meta refresh, keep a page out", async () => {
  const withHeader =
    (title: string, values: string[]): Handler =>
    (_, response) =>
      response.setHeader("x-robots-tag", values).end(html(title, "walrus"));
  const { crawler } = await crawled({
    "/preview": `<meta name=robots content="index, follow, max-image-preview:none">${html("A", "walrus")}`,
    "/google": withHeader("B", ["googlebot: noindex"]),
    "/google-and-all": withHeader("C", ["googlebot: nofollow", "noindex"]),
    "/vortal": withHeader("D", ["vortal: noindex"]),
    "/slow": `<meta http-equiv=refresh content="1800; url=/logout">${html("E", "walrus")}`,
    "/prompt": '<meta http-equiv=refresh content="0; url=/target">',
    "*": page(({ pathname }) => html(pathname, "walrus")),
  });
  expect(await crawler.found("walrus")).toEqual(["/google", "/preview", "/slow", "/target"]);
});

test("a robots.txt that turns into a maintenance page lifts no rule", async () => {
  const { site, crawler } = await crawled({
    "/robots.txt": reply(200, {}, "User-agent: *\nDisallow: /private"),
    "/private": ISSUE,
  });
  const well = { ...site.pages };
  for (const path in well) site.pages[path] = OUTAGES["a maintenance page in German"];
  await crawler.wait(2 * DAY);
  Object.assign(site.pages, well);
  await crawler.refresh();
  expect(site.paths()).not.toContain("/private");
});

test.for<[string, (day: number) => string]>([
  ["a two-digit rate", (day) => `The rate on ${day} February 2026 was ${10 + ((day * 7) % 29)}.`],
  [
    "a rate that stands still for a week",
    (day) => `Monday, February ${day}: ${40 + Math.floor(day / 8)}.50 (day ${day})`,
  ],
])("dated pages that differ by %s are all indexed, though each links only to the next", async ([, text]) => {
  const pathOf = (day: number) => `/rates/2026-02-${String(day).padStart(2, "0")}`;
  const days = range(28).map((day) => [pathOf(day), html("Rates", text(day), [pathOf(Math.min(day + 1, 28))])]);
  const { status } = await crawled({ ...Object.fromEntries(days), "/": html("Home", "Start", [pathOf(1)]) });
  expect(status.indexed).toBe(29);
});

test("an endless calendar that shows its days costs a few pages", async () => {
  const month = page(({ pathname }) => {
    const [year, month] = pathname.match(/\d+/g)!.map(Number);
    const next = month === 12 ? `/events/${year + 1}/1` : `/events/${year}/${month + 1}`;
    return html(`Events ${month}/${year}`, `${range(new Date(year, month, 0).getDate()).join(" ")} No events`, [next]);
  });
  expect((await crawled({ "/": html("Home", "Start", ["/events/2027/1"]), "*": month })).status.fetched).toBeLessThan(
    10,
  );
});

test.for([(n: number) => String(n), () => randomUUID()])("a session_id that names a talk is kept", async (idOf) => {
  const talk = (n: number) => (n < 4 ? html("To be announced", "talk") : html(`Talk ${n}`, "talk"));
  const { crawler } = await crawled(Object.fromEntries(range(20).map((n) => [`/talk?session_id=${idOf(n)}`, talk(n)])));
  expect(await crawler.found("talk")).toHaveLength(18);
});

test.for<[string, (n: number) => string, (n: number) => number[]]>([
  ["sid", (n) => `/page/${n}?`, (n) => [1, n - 1, n + 1, n * 2]],
  ["session_id", (n) => `/index.php?page=${n}&`, (n) => [1, 2, 3, n + 1]],
  ["s", (n) => `/page/${n}?`, () => range(40)],
])(
  "a site whose links carry a fresh %s= is crawled whole, and keeps one result a page",
  async ([name, pathOf, linksOf]) => {
    const link = (n: number) => `${pathOf(n)}${name}=${randomUUID().replaceAll("-", "")}`;
    const render = (n: number) =>
      html(
        `Page ${n}`,
        "walrus",
        linksOf(n)
          .filter((to) => to >= 1 && to <= 40)
          .map(link),
      );
    const { crawler, status } = await crawled({
      "/": page(() => html("Home", "Start", [link(1)])),
      "*": page(({ href }) => render(Number(/page.(\d+)/.exec(href)![1]))),
    });
    expect(await crawler.found("walrus")).toHaveLength(40);
    expect(status.fetched).toBeLessThan(120);

    await crawler.refresh();
    expect(await crawler.found("walrus")).toEqual(
      range(40)
        .map((n) => pathOf(n).slice(0, -1))
        .sort(),
    );
  },
);

test("a site in an encoding that it does not declare is read once the topic names it", async () => {
  const body = Buffer.concat([Buffer.from("<title>Port</title><p>"), Buffer.from("eff0e8f7e0eb20eef2eaf0fbf2", "hex")]);
  const { crawler } = await crawled(
    { "/x": reply(200, {}, body), "/y": html("Café", "señor") },
    { crawl: { encoding: "windows-1251" } },
  );
  expect(await crawler.found("причал")).toEqual(["/x"]);
  expect(await crawler.found("señor")).toEqual(["/y"]);
});
