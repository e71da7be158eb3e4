import { expect, test } from "vitest";
import { html, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, startVortal } from "../support/vortal.ts";

const params = { topic: "site" };

test("an address is known as results show it, and a file, a new seed and an added page each have their reason", async () => {
  const { api } = startVortal();
  const site = await serveSite({
    "/": html("Home", "Ships of all kinds.", ["/docs/", "/logo.png"]),
    "/docs/": html("Docs", "How to tie a bowline."),
    "/added": html("Added", "Nothing links here."),
  });
  await crawlToEnd(api, { name: "site", seeds: [site.url] });
  await api.call("POST /api/topics", { body: { name: "site", seeds: [site.url, `${site.url}/new`] } });
  const sources = [{ kind: "url", id: `${site.url}/added`, url: `${site.url}/added` }];
  await collect(api.results(await api.call("POST /api/topics/{topic}/documents", { params, body: { sources } })));

  const why = async (path: string) => {
    const body = { url: site.url.replace("http://", "") + path };
    return (await collect(api.results(await api.call("POST /api/topics/{topic}/why", { params, body }))))[0];
  };
  expect(await why("/docs")).toMatchObject({ url: `${site.url}/docs/`, outcome: "indexed" });
  expect((await why("/logo.png")).explanation).toContain("links to .png files are not followed");
  expect((await why("/new")).explanation).toContain("It is a seed");
  expect((await why("/added")).explanation).toContain("It was added");
  expect((await why("/other")).outcome).toBe("not-found");
});

test("a crawl whose only seed fails says why, until a page is read, and a refresh leaves the total as it was", async () => {
  const { api } = startVortal();
  const site = await serveSite({ "/": reply(302, { location: "/lost" }), "/found": html("Found", "A page at last.") });
  const failed = await crawlToEnd(api, { name: "site", seeds: [site.url] });
  expect(failed).toMatchObject({ pagesRead: 0, failure: expect.stringMatching(/\/lost.*404/) });

  await crawlToEnd(api, { name: "site", seeds: [`${site.url}/found`] });
  await api.call("POST /api/topics/{topic}/crawl", { params, body: { action: "refresh" } });
  const status = () => api.call("GET /api/topics/{topic}/crawl", { params });
  await expect
    .poll(status, { timeout: 30_000 })
    .toMatchObject({ status: "done", purpose: "refresh-all", pagesRead: 1 });
  expect((await status()).failure).toBeUndefined();
});
