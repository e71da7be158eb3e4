import { expect, test } from "vitest";
import { readLogins } from "../../shared/fetch/login.ts";
import { sweep } from "../../shared/fetch/sweep.ts";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { listRecords, scanItems, writeRecord } from "../../shared/ports/records.ts";
import { DAY } from "../../shared/text/duration.ts";
import { indexPrepared } from "../../shared/topic/add.ts";
import { backup } from "../../shared/topic/backup.ts";
import { loginsOwner } from "../../shared/topic/identity.ts";
import { listMarks, putMarks } from "../../shared/topic/marks.ts";
import { ensureTopic, getTopic } from "../../shared/topic/store.ts";
import { behindLogin, html, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, searchFor, settle, startVortal, travel } from "../support/vortal.ts";

const withLogin = (url: string, login = "ann:s3cret") => url.replace("//", `//${login}@`);

async function read(api, ...urls: string[]) {
  const sources = urls.map((url) => ({ kind: "url", id: url, url }));
  return collect(api.results(await api.call("POST /api/read", { body: { sources } })));
}

test("each source is read with its own password, however it is spelled, and is named without it", async () => {
  const site = await serveSite({ "*": behindLogin("ann:p@ss wörd", html("Minutes", "Agreed")) });
  const { api } = startVortal();
  const [a, b, c] = ["a", "b", "c"].map((path) => `${site.url}/${path}`);
  expect(await read(api, withLogin(a, "ann:p%40ss%20wörd"), withLogin(b, "ann:wrong"), c)).toMatchObject([
    { id: a, title: "Minutes" },
    { id: b, error: "HTTP 401" },
    { id: c, error: "HTTP 401" },
  ]);
});

test("a password follows a redirect within its origin only, and one in a redirect goes to that address", async () => {
  const other = await serveSite({ "/open": html("Open", "All"), "/shut": behindLogin("bo:x", html("Shut", "Few")) });
  const site = await serveSite({
    "/here": reply(302, { location: "/page" }),
    "/page": behindLogin("ann:s3cret", html("Here", "Ours")),
    "/away": reply(302, { location: `${other.url}/open` }),
    "/with": reply(302, { location: withLogin(`${other.url}/shut`, "bo:x") }),
  });
  const { api } = startVortal();
  const results = await read(api, ...["here", "away", "with"].map((path) => withLogin(`${site.url}/${path}`)));
  expect(results.map(({ title }) => title)).toEqual(["Here", "Open", "Shut"]);
  expect(other.requests.find(({ path }) => path === "/open").headers.authorization).toBeUndefined();
});

test("a source's password is deleted once its job has expired", async () => {
  const site = await serveSite({ "*": html("Minutes", "Agreed") });
  const { api, platform } = startVortal();
  await read(api, withLogin(site.url));
  const [{ sk: owner }] = await collect(scanItems(platform.table, "job-logins"));
  await sweep(platform);
  expect(await readLogins(platform, owner)).toHaveProperty([site.url]);
  travel(platform, 2 * DAY);
  await sweep(platform);
  expect(await readLogins(platform, owner)).toEqual({});
});

test("a seed's login lasts through saving the topic as it is shown, and goes with its seed or its topic", async () => {
  const site = await serveSite({
    "/": behindLogin("ann:s3cret", html("Home", "Harbour dues", ["/next"])),
    "/next": behindLogin("ann:s3cret", html("Next", "Harbour pilots are booked by radio")),
  });
  const { api, platform } = startVortal();
  const save = (seed: string) => api.call("POST /api/topics", { body: { name: "port", seeds: [seed] } });
  const { definition } = await save(withLogin(site.url));
  const logins = (
    (id) => () =>
      readLogins(platform, loginsOwner(id))
  )((await getTopic(platform, "port")).id);
  expect(definition.seeds).toEqual([`${site.url}/`]);
  await crawlToEnd(api, definition);
  expect((await searchFor(api, "port", "harbour")).total).toBe(2);

  await save("http://127.0.0.1:1/");
  expect(await logins()).toEqual({});
  await save(withLogin(site.url));
  await api.call("DELETE /api/topics/{topic}", { params: { topic: "port" } });
  await settle(platform);
  expect(await logins()).toEqual({});
});

test("a password in a page's link opens that page, and is in no result or stored copy", async () => {
  const site = await serveSite({ "/shut": behindLogin("ann:s3cret", html("Shut", "Pilots are booked by radio")) });
  site.pages["/"] = html("Home", "Harbour dues", [withLogin(`${site.url}/shut`)]);
  const { api } = startVortal();
  await crawlToEnd(api, { name: "port", seeds: [site.url] });
  expect((await searchFor(api, "port", "pilots")).hits).toMatchObject([{ id: `${site.url}/shut` }]);
  const call = { params: { topic: "port" }, query: { id: `${site.url}/` } };
  expect(await (await api.request("GET /api/topics/{topic}/copy", call)).text()).toContain(`"${site.url}/shut"`);
});

const documentAt = (id: string, url = id) => ({
  ...{ id, url, title: "Dues", text: "Harbour dues", headings: "", aside: "" },
  ...{ type: "other", relevance: 1, storedAt: 1 },
});
const markOf = (id: string) => ({ id, title: "Dues", onTopic: true, profile: [], at: 1 });

test.for(["store", "backup"])("a %s of format 1 loses its passwords, and its seed's login works", async (from) => {
  const site = await serveSite({ "/": behindLogin("ann:s3cret", html("Home", "Pilots are booked by radio")) });
  const { api, platform } = startVortal();
  const [seeds, page] = [[withLogin(`${site.url}/`)], `${site.url}/dues`];
  const documents = [documentAt(withLogin(page)), documentAt("record", withLogin(page)), documentAt("other", page)];
  const marks = [markOf(withLogin(page))];
  if (from === "backup") {
    const records = documents.map((document) => ({ kind: "document", topic: "port", document }));
    await backup.restore(platform, [{ kind: "topic", definition: { name: "port", seeds }, marks }, ...records]);
  } else {
    const topic = await ensureTopic(platform, "port");
    await writeRecord(platform.table, { pk: "topic", sk: "port" }, { ...topic, seeds });
    await indexPrepared(
      platform,
      topic.id,
      documents.map((document) => ({ document })),
    );
    await putMarks(platform, topic.id, marks);
    await writeRecord(platform.table, { pk: "store", sk: "format" }, 1);
    await upgradeStore(platform);
  }

  const { hits } = await searchFor(api, "port", "dues");
  expect(hits.map(({ id, url }) => [id, url]).sort()).toEqual([page, "other", "record"].map((id) => [id, page]));
  const [topic] = await listRecords(platform.table, "topic");
  expect(topic.seeds).toEqual([`${site.url}/`]);
  expect(await listMarks(platform, topic.id)).toEqual([markOf(page)]);
  await crawlToEnd(api, { name: "port", seeds: topic.seeds });
  expect((await searchFor(api, "port", "pilots")).total).toBe(1);
});

test("restoring a topic elsewhere says which login it lacks", async () => {
  const { api, platform } = startVortal();
  await api.call("POST /api/topics", { body: { name: "port", seeds: [withLogin("http://127.0.0.1:1/")] } });
  const { records } = await backup.export(platform, undefined);
  expect(await backup.restore(platform, records)).toEqual([]);
  expect(await backup.restore(startVortal().platform, records)).toEqual([
    expect.stringContaining("needs its login for http://127.0.0.1:1"),
  ]);
});
