import { expect, test } from "vitest";
import { COOKIES, Cookies } from "../../shared/fetch/cookies.ts";
import { startCrawler } from "../crawl/crawler.ts";
import { type Handler, html, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, settle, startVortal } from "../support/vortal.ts";

const page = (path: string, more = "") =>
  reply(200, { "content-type": "text/html" }, html(path, `A plover at ${path} ${more}`, ["/a", "/b"]));

/** Gives each newcomer a number in a cookie, by a redirect to the same address or through `gate`. */
async function serveChecking(gate?: string) {
  const state = { visitors: 0, validFrom: 1, news: "" };
  const admit = (location: string) => reply(302, { location, "set-cookie": `visitor=${++state.visitors}; Path=/` });
  const answer: Handler = (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://site");
    const visitor = Number(/visitor=(\d+)/.exec(request.headers.cookie ?? "")?.[1]);
    const back = searchParams.get("back");
    if (back) return (visitor >= state.validFrom ? reply(302, { location: back }) : admit(back))(request, response);
    if (visitor >= state.validFrom) return page(pathname, `for visitor ${visitor} ${state.news}`)(request, response);
    (gate ? reply(302, { location: `${gate}?back=${pathname}` }) : admit(pathname))(request, response);
  };
  return { ...(await serveSite({ "*": answer })), state };
}

test.each([undefined, "/check"])(
  "a crawl passes a cookie check (through %s), and again when it lapses",
  async (gate) => {
    const site = await serveChecking(gate);
    const crawler = await startCrawler({ seeds: [site.url] });
    expect(await crawler.crawl()).toMatchObject({ fetched: 3, indexed: 3, failed: 0 });
    expect(await crawler.found("plover")).toEqual(["/", "/a", "/b"]);
    await crawler.kill();
    await crawler.refresh();
    expect(site.state.visitors).toBe(1);
    Object.assign(site.state, { validFrom: 2, news: "nesting" });
    await crawler.refresh();
    expect(await crawler.found("nesting")).toEqual(["/", "/a", "/b"]);
  },
);

test("a redirect loop that sets cookies ends", async () => {
  let count = 0;
  const to = (location: string) => (request, response) =>
    reply(302, { location, "set-cookie": `n=${count++}` })(request, response);
  const site = await serveSite({
    "/": html("Home", "Start", ["/self", "/x"]),
    "/self": to("/self"),
    "/x": to("/y"),
    "/y": to("/x"),
  });
  expect(await (await startCrawler({ seeds: [site.url] })).crawl()).toMatchObject({ indexed: 1 });
  expect(count).toBeLessThan(20);
});

test("each topic, watch, price watch and job is a visitor of its own, and stays that visitor", async () => {
  const site = await serveChecking();
  const { api, platform } = startVortal();
  for (const name of ["one", "two"]) await crawlToEnd(api, { name, seeds: [site.url] });
  const names = ["one", "two", "three"];
  const values = { visitor: { pattern: "visitor (\\d+)" } };
  await api.call("POST /api/watches", { body: names.map((name) => ({ name, url: site.url, values })) });
  await api.call("POST /api/prices", { body: { name: "one", product: "Plover", urls: [site.url], discover: "never" } });
  await settle(platform);
  const seen = async () => {
    const checks = await collect(api.results(await api.call("POST /api/watch-checks", { body: { names } })));
    await collect(api.results(await api.call("POST /api/prices/{name}/check", { params: { name: "one" }, body: {} })));
    return Object.fromEntries(checks.map(({ name, values }) => [name, values.visitor.text]));
  };
  const first = await seen();
  expect(new Set(Object.values(first)).size).toBe(3);
  expect([await seen(), site.state.visitors]).toEqual([first, 6]);
  const sources = [{ kind: "url", id: "home", url: site.url }];
  const [read] = await collect(api.results(await api.call("POST /api/read", { body: { sources } })));
  expect(read.text).toContain("visitor 7");

  for (const name of names) await api.call("DELETE /api/watches/{name}", { params: { name } });
  for (const topic of ["one", "two"]) await api.call("DELETE /api/topics/{topic}", { params: { topic } });
  await api.call("DELETE /api/prices/{name}", { params: { name: "one" } });
  await expect.poll(async () => (await platform.table.query(COOKIES, {})).items, { timeout: 20_000 }).toEqual([]);
});

test("a cookie goes where a browser would send it, for as long, and in place of the user's own", async () => {
  const { platform } = startVortal();
  const cookies = new Cookies(platform, "topic/1");
  await cookies.receive(new URL("https://www.shop.co.uk/a/b"), [
    "host=1; Path=/",
    "site=2; Domain=shop.co.uk; Path=/; Max-Age=60",
    "folder=3",
    "secure=4; Secure; Path=/",
    "everyone=5; Domain=co.uk; Path=/",
    "over=6; Max-Age=0; Path=/",
    `huge=${"x".repeat(5000)}`,
  ]);
  await cookies.save();
  const sent = (url: string, given?: string) => new Cookies(platform, "topic/1").headerFor(new URL(url), given);
  expect(await sent("https://www.shop.co.uk/a/c")).toBe("folder=3; host=1; site=2; secure=4");
  expect(await sent("http://www.shop.co.uk/", "host=old; mine=7")).toBe("mine=7; host=1; site=2");
  expect(await sent("https://m.shop.co.uk/")).toBe("site=2");
  expect(await sent("https://other.co.uk/")).toBeUndefined();
  expect(await new Cookies(platform, "topic/10").isEmpty()).toBe(true);
});

test("a crawl's headers and cookie go to its first seed's origin alone, and last through saving what is shown", async () => {
  const other = await serveSite({ "*": html("Other", "A plover elsewhere") }, "127.0.0.2");
  const site = await serveSite({
    "*": (request, response) =>
      (request.headers["x-key"] === "k" && request.headers.cookie === "id=ann" ? page(request.url!) : reply(401))(
        request,
        response,
      ),
  });
  const { api } = startVortal();
  const crawl = { headers: { "X-Key": "k" }, cookie: "id=ann" };
  const { definition } = await api.call("POST /api/topics", {
    body: { name: "club", seeds: [site.url, other.url], crawl },
  });
  expect(definition.crawl.headers).toEqual({ "x-key": "(hidden)", cookie: "(hidden)" });
  expect(await crawlToEnd(api, definition)).toMatchObject({ indexed: 4, failed: 0 });
  expect(other.requests.filter(({ headers }) => headers["x-key"] || headers.cookie)).toEqual([]);
  await expect(crawlToEnd(api, { ...definition, seeds: [other.url] })).rejects.toThrow("Give it again");
});
