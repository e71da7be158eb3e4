import { expect, test } from "vitest";
import { DAY } from "../../shared/text/duration.ts";
import { checkPrices, PRODUCT, plainShop } from "../price/shops.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { addRecords, collect, startVortal, travel } from "../support/vortal.ts";

test("the news has what is new, changed, cheaper and broken since a time, and no more", async () => {
  const { api, platform } = startVortal();
  const page = (text: string) => html("Notices", text);
  const site = await serveSite({
    "/shop": plainShop("$279.00"),
    "/a": page("Old"),
    "/b": page("Same"),
    "/c": page("Up"),
  });
  const names = ["a", "b", "c"];
  const news = (since: string) => api.call("GET /api/home", { query: { since } });
  const add = (...ids: string[]) =>
    addRecords(
      api,
      "ships",
      ids.map((id) => ({ id, title: id, text: `The ${id} sails` })),
    );
  async function nextDay(price: string) {
    travel(platform, DAY);
    site.pages["/shop"] = plainShop(price);
    await collect(api.results(await api.call("POST /api/watch-checks", { body: { names } })));
    await checkPrices(api, "pc");
  }
  await api.call("POST /api/watches", { body: names.map((name) => ({ name, url: `${site.url}/${name}` })) });
  await api.call("POST /api/prices", { body: { name: "pc", product: PRODUCT, urls: [`${site.url}/shop`] } });
  await add("barque");
  await nextDay("$279.00");
  const { at, watches, prices } = await news("7d");
  expect([watches.changed, prices.fell]).toEqual([0, []]);

  Object.assign(site.pages, { "/a": page("New"), "/c": reply(404) });
  await nextDay("$239.00");
  await add("brig", "cutter", "dhow", "ketch", "sloop");
  await nextDay("$249.00");
  await add("yawl");

  const since = await news(String(at));
  expect(since).toMatchObject({
    topics: [{ name: "ships", pages: 7, newPages: 6, newest: [{ title: "yawl" }, {}, {}, {}, {}] }],
    watches: { total: 3, changed: 1, latest: [{ name: "a", added: "New", removed: "Old" }] },
    prices: { fell: [{ name: "pc", was: "279.00", amount: "249.00", currency: "USD" }] },
    broken: [{ kind: "watch", name: "c", reason: expect.stringContaining("404") }],
  });
  expect((await news(new Date(at).toISOString())).topics).toEqual(since.topics);
  expect(await news("12h")).toMatchObject({ topics: [{ newPages: 1 }], watches: { changed: 0 }, prices: { fell: [] } });
  await expect(news("2026")).rejects.toThrow("since: must be a date such as");
});

test("a changed watch says in a line what is new: its items, or the line that changed", async () => {
  const { api } = startVortal();
  const page = (...lines: string[]) =>
    reply(200, { "content-type": "text/html" }, `<ul><li>${lines.join("<li>")}</ul>`);
  const jobs = (...titles: string[]) => page(...titles.map((title) => `<a href="/${title}">${title}</a>`));
  const site = await serveSite({
    "/edited": page("Notices", "The market is firm today", "Contact"),
    "/cut": page("Notices", "The lock is shut"),
    "/jobs": jobs("Pilot"),
  });
  const body = [{ name: "edited" }, { name: "cut" }, { name: "jobs", items: { css: "li" } }];
  await api.call("POST /api/watches", { body: body.map((watch) => ({ ...watch, url: `${site.url}/${watch.name}` })) });
  const check = async () =>
    collect(api.results(await api.call("POST /api/watch-checks", { body: { names: body.map(({ name }) => name) } })));
  await check();
  Object.assign(site.pages, {
    "/edited": page("Notices", "The market is tight today", "Contact"),
    "/cut": page("Notices"),
    "/jobs": jobs("Cook", "Pilot"),
  });
  await check();
  const { latest } = (await api.call("GET /api/home", { query: {} })).watches;
  expect(Object.fromEntries(latest.map(({ name, summary }) => [name, summary]))).toEqual({
    edited: "The market is tight today",
    cut: "Removed: The lock is shut",
    jobs: "New: Cook",
  });
});
