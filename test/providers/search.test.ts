import { describe, expect, test, vi } from "vitest";
import { hasWebProvider, searchWeb } from "../../shared/providers/search.ts";
import { settingsBackup } from "../../shared/providers/settings.ts";
import { BRAVE_KEY, json, serveProvider } from "../support/providers.ts";
import { reply } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

const many = Array.from({ length: 25 }, (_, n) => ({ url: `https://example.org/${n}`, snippet: "crude" }));

describe.each(["wikipedia", "searxng", "brave"] as const)("%s", (name) => {
  test("gives every result once, page by page", async () => {
    await serveProvider(name, () => many);
    const { platform } = startVortal();
    const titles = [];
    for (let page = 0, more = true; more; page++) {
      const found = await searchWeb(platform, "tanker", { page });
      titles.push(...found.results.map(({ title }) => title));
      more = found.more;
    }
    expect(titles).toEqual(many.map((_, n) => String(n)));
    expect(await hasWebProvider(platform)).toBe(name !== "wikipedia");
  });

  test("an empty reply is no error, and a page that is not its reply is one", async () => {
    await serveProvider(name, (query) => (query === "none" ? [] : reply(200, {}, "<html>")));
    const { platform } = startVortal();
    expect(await searchWeb(platform, "none")).toEqual({ kind: "results", results: [], more: false });
    expect((await searchWeb(platform, "x")).reason).toMatch(/Check the address/);
  });

  test("is left alone for as long as Retry-After asks", async () => {
    const { queries } = await serveProvider(name, () => reply(429, { "retry-after": "120" }));
    const { platform } = startVortal();
    for (const _ of [1, 2]) expect((await searchWeb(platform, "x")).after - Date.now()).toBeGreaterThan(110_000);
    expect(queries).toHaveLength(1);
  });
});

test("Wikipedia's titles become its own links, and its snippets plain text", async () => {
  const found = [{ url: "", title: "Q&A: Lloyd's List", snippet: '<span class="searchmatch">oil</span> &amp; gas' }];
  const { url } = await serveProvider("wikipedia", () => found);
  const { platform } = startVortal();
  expect((await searchWeb(platform, "oil")).results).toEqual([
    { url: `${url}/wiki/Q%26A:_Lloyd%27s_List`, title: "Q&A: Lloyd's List", snippet: "oil & gas" },
  ]);
  expect((await searchWeb(platform, "oil", { webOnly: true })).reason).toMatch(/Choose SearXNG or Brave/);
});

test.each([
  ["wikipedia", json({ error: { code: "cirrussearch-too-busy-error", info: "Busy" } }), "retry", /Busy/],
  ["wikipedia", json({ error: { code: "nosrsearch", info: "No search" } }), "failed", /No search/],
  ["wikipedia", reply(403), "failed", /VORTAL_CONTACT/],
  ["searxng", reply(403), "failed", /search\.formats/],
  ["searxng", json({ results: [], unresponsive_engines: [["a"], ["b"], ["c"]] }), "retry", /a, b, c/],
  ["brave", reply(401), "failed", /key was not accepted/],
  ["brave", reply(500), "retry", /HTTP 500/],
])("an error of %s names its cause (%#)", async (name, answer, kind, reason) => {
  await serveProvider(name, () => answer);
  const found = await searchWeb(startVortal().platform, "x");
  expect([found.kind, found.reason]).toEqual([kind, expect.stringMatching(reason)]);
});

test.each([
  ["0, 900", 2],
  ["1, 0", 5000],
])("Brave with %s requests remaining is asked again in %i s", async (remaining, seconds) => {
  await serveProvider("brave", () =>
    reply(429, { "x-ratelimit-remaining": remaining, "x-ratelimit-reset": "2, 5000" }),
  );
  const { after } = await searchWeb(startVortal().platform, "x");
  expect((after - Date.now()) / 1000).toBeCloseTo(seconds, 0);
});

test("a stored key is used, never shown or exported, and does not follow a change of address", async () => {
  const { url } = await serveProvider("brave", () => many);
  vi.unstubAllEnvs();
  const { api, platform } = startVortal();
  const set = (body) => api.call("PUT /api/provider", { body: { provider: "Brave", ...body } });
  const status = { provider: "brave", url, hasKey: true, revision: expect.any(String), overriddenBy: [] };
  expect(await set({ url: `${url}/res/v1/web/search`, key: `${BRAVE_KEY}\n` })).toEqual(status);
  expect(await set({ url })).toEqual(status);
  const [tried] = await collect(api.results(await api.call("POST /api/provider/test")));
  expect(tried.results).toHaveLength(20);

  const { records } = await settingsBackup.export(platform, undefined);
  expect(records).toEqual([{ provider: "brave", url }]);
  expect(await settingsBackup.restore(startVortal().platform, records)).toEqual([expect.stringMatching(/needs a key/)]);

  expect(await set({ url: `${url}/other` })).toMatchObject({ hasKey: false });
  expect(await hasWebProvider(platform)).toBe(false);
});

test("variables take the place of stored settings, and say so", async () => {
  const { url } = await serveProvider("searxng", () => []);
  const { api } = startVortal();
  expect(await api.call("PUT /api/provider", { body: { provider: "wikipedia" } })).toMatchObject({
    provider: "searxng",
    url,
    overriddenBy: ["VORTAL_SEARCH_PROVIDER", "VORTAL_SEARXNG_URL"],
  });
  vi.stubEnv("VORTAL_SEARCH_PROVIDER", "bing");
  await expect(api.call("GET /api/provider")).rejects.toThrow(/VORTAL_SEARCH_PROVIDER.*searxng/);
});
