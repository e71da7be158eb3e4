import { expect, test } from "vitest";
import { tick } from "../../shared/jobs/tick.ts";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { serveMail } from "../support/mail.ts";
import { html, serveSite } from "../support/site.ts";
import { addRecords, collect, crawlToEnd, settle, startVortal, travel } from "../support/vortal.ts";

test("the first crawl sets the baseline, and a later one reports only new pages that match, once", async () => {
  const site = await serveSite({ "/": html("Home", "Start", ["/old"]), "/old": html("Old", "An old tanker") });
  const { api, platform } = startVortal();
  const { mails, received } = await serveMail(platform);
  const topic = { name: "ships", seeds: [site.url] };
  const later = async (ms: number) => {
    travel(platform, ms);
    await tick(platform, platform.now());
    await settle(platform);
  };
  await api.call("POST /api/topics", { body: topic });
  const body = { name: "tankers", q: "tanker", notify: ["me@example.org"] };
  await api.call("POST /api/topics/{topic}/saved-searches", { params: { topic: "ships" }, body });
  await crawlToEnd(api, topic);
  await later(HOUR);
  expect(mails).toEqual([]);

  Object.assign(site.pages, {
    "/": html("Home", "Start", ["/old", "/new", "/other"]),
    "/old": html("Old", "An old tanker, repainted"),
    "/new": html("Launch", "A new tanker"),
    "/other": html("Ferry", "A new ferry"),
  });
  for (const ms of [DAY, HOUR, HOUR]) await later(ms);

  expect(await received(1)).toMatchObject([
    { to: ["me@example.org"], subject: expect.stringContaining("tankers: 1 new page") },
  ]);
  expect(mails[0].text).toContain(`${site.url}/new`);
  expect(mails[0].text).not.toContain("/old");
});

const params = { topic: "ships" };
const save = (api, body) => api.call("POST /api/topics/{topic}/saved-searches", { params, body });

/** The titles that each alert so far has listed, after two more checks. */
async function reported({ api, platform }) {
  await settle(platform);
  for (const _ of [1, 2]) {
    await collect(api.results(await api.call("POST /api/topics/{topic}/saved-searches/check", { params })));
  }
  return (await api.call("GET /api/alerts")).alerts.map(({ items }) => items.map(({ title }) => title));
}

/** A crawl that has read its home page, and waits for the next. */
async function midCrawl() {
  const vortal = startVortal();
  let [asked, release] = [];
  const [waiting, released] = [new Promise((done) => (asked = done)), new Promise((done) => (release = done))];
  const site = await serveSite({
    "/": html("Home", "An old tanker", ["/slow"]),
    async "/slow"(_, response) {
      asked();
      await released;
      response.writeHead(200, { "content-type": "text/html" }).end(html("Ferry", "A ferry", ["/new"]));
    },
    "/new": html("Launch", "A new tanker"),
  });
  const topic = { name: "ships", seeds: [site.url] };
  await vortal.api.call("POST /api/topics", { body: topic });
  await vortal.api.call("POST /api/topics/{topic}/crawl", { params, body: {} });
  await waiting;
  return { ...vortal, topic, release };
}

test("a search saved in mid-crawl reports the page that the crawl finds afterwards, once", async () => {
  const vortal = await midCrawl();
  await save(vortal.api, { q: "tanker" });
  vortal.release();
  expect(await reported(vortal)).toEqual([["Launch"]]);
});

test("a search saved while the crawl is paused reports a page that is added, and one found on resuming", async () => {
  const vortal = await midCrawl();
  await vortal.api.call("POST /api/topics/{topic}/crawl", { params, body: { action: "pause" } });
  await save(vortal.api, { q: "barge OR new" });
  vortal.release();
  await settle(vortal.platform);
  await addRecords(vortal.api, "ships", [{ id: "1", title: "Added", text: "A barge" }]);
  expect((await reported(vortal)).flat()).toContain("Added");
  await crawlToEnd(vortal.api, vortal.topic);
  expect((await reported(vortal)).flat().sort()).toEqual(["Added", "Launch"]);
});

test("a search saved while its topic is scored again reports the next page", async () => {
  const vortal = startVortal();
  await addRecords(vortal.api, "ships", [{ id: "1", title: "Old", text: "An old tanker" }]);
  await vortal.api.call("POST /api/topics", { body: { name: "ships", positive: ["tanker"] } });
  await save(vortal.api, { q: "tanker" });
  await addRecords(vortal.api, "ships", [{ id: "2", title: "Launch", text: "A new tanker" }]);
  expect(await reported(vortal)).toEqual([["Launch"]]);
});

test("a search saved in an empty topic reports the first page that is added", async () => {
  const vortal = startVortal();
  await vortal.api.call("POST /api/topics", { body: { name: "ships" } });
  await save(vortal.api, { q: "tanker" });
  await addRecords(vortal.api, "ships", [{ id: "1", title: "Launch", text: "A new tanker" }]);
  expect(await reported(vortal)).toEqual([["Launch"]]);
});

test("different queries saved with no name are different searches, and the same query is one", async () => {
  const { api } = startVortal();
  await api.call("POST /api/topics", { body: { name: "ships" } });
  await save(api, { name: "c", q: "vitamin" });
  const queries = ["C++", "C#", '"a b"', "a b", "a -b", "€", "$", `${"x".repeat(70)} 1`, `${"x".repeat(70)} 2`];
  await Promise.all([...queries, "C#"].map((q) => save(api, { q })));
  const { searches } = await api.call("GET /api/topics/{topic}/saved-searches", { params });
  expect(searches.map(({ q }) => q).sort()).toEqual(["vitamin", ...queries].sort());
});
