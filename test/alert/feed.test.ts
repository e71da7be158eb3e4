import { parseAtomFeed } from "feedsmith";
import { expect, test } from "vitest";
import { raiseAlerts } from "../../shared/alert/raise.ts";
import { serveSite } from "../support/site.ts";
import { serveApi, startVortal, travel } from "../support/vortal.ts";
import { alertOf } from "./support.ts";

test("a feed reader gets the alerts at a secret address, which opens nothing else and can be ended", async () => {
  const { api, platform } = startVortal();
  const visit = serveApi(platform);
  const items = [{ title: "<script>Strike</script>", url: "https://example.org/a?b&c" }];
  await raiseAlerts(platform, [alertOf("news", { items, notify: [] }), alertOf("rates", { at: 5, notify: [] })]);
  expect((await visit("/api/alerts/feed")).status).toBe(401);

  const { pathname, search, searchParams } = new URL((await api.call("POST /api/alerts/feed")).url);
  const xml = await (await visit(pathname + search)).text();
  expect(parseAtomFeed(xml).entries.map(({ links }) => links?.[0].href)).toEqual([items[0].url, undefined]);
  expect(xml).toContain("&#38;lt;script&#38;gt;Strike");
  expect(parseAtomFeed(await (await visit(`${pathname}${search}&name=rates`)).text()).entries).toHaveLength(1);
  const headers = { authorization: `Bearer ${searchParams.get("key")}` };
  expect((await visit(`/api/alerts${search}`, { headers })).status).toBe(401);

  await expect(api.call("POST /api/alerts/feed")).rejects.toThrow(/--replace/);
  const next = new URL((await api.call("POST /api/alerts/feed", { body: { replace: true } })).url).search;
  expect([(await visit(pathname + search)).status, (await visit(pathname + next)).status]).toEqual([401, 200]);
  await api.call("DELETE /api/alerts/feed");
  expect((await visit(pathname + next)).status).toBe(401);
});

test("a new watch does not show the alerts of a removed one of the same name", async () => {
  const { api, platform } = startVortal();
  const body = { name: "news", url: (await serveSite({ "/": "News" })).url };
  const raise = (id) => raiseAlerts(platform, [alertOf("news", { id, at: platform.now(), notify: [] })]);
  const listed = async (query) => (await api.call("GET /api/alerts", { query })).alerts.map(({ id }) => id);
  await api.call("POST /api/watches", { body });
  await raise("old");
  await api.call("DELETE /api/watches/{watch}", { params: { watch: "news" } });
  travel(platform, 10);
  await api.call("POST /api/watches", { body });
  await raise("new");
  expect([await listed({ kind: "watch", name: "news" }), await listed({ name: "News" })]).toEqual([["new"], ["new"]]);
  expect(await listed({})).toEqual(["new", "old"]);
});
