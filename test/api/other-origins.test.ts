import { expect, test } from "vitest";
import { createApp } from "../../shared/api/app.ts";
import { startVortal } from "../support/vortal.ts";

test("another site can read a public topic's refusals, and cannot tell a private topic from a missing one", async () => {
  const { api, platform } = startVortal();
  await api.call("POST /api/topics", { body: { name: "open", title: "Ships & <more>", public: true } });
  await api.call("POST /api/topics", { body: { name: "diary" } });
  const now = platform.now();
  const app = createApp(Object.assign(platform, { now: () => now }), { visitorOf: () => "one" });
  const ask = async (path: string) => {
    const headers = { origin: "http://127.0.0.2", "x-forwarded-proto": "https" };
    const response = await app.request(`/api/topics/${path}`, { headers });
    return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.text() };
  };
  const shared = { headers: { "access-control-allow-origin": "*" } };

  const { body } = await ask("open/opensearch.xml");
  expect(body).toContain("<ShortName>Ships &#38; &#60;more&#62;</ShortName>");
  expect(body).toContain('template="https://localhost/#/portal/open?q={searchTerms}"');
  expect(await ask("open/search?limit=0")).toMatchObject({ status: 400, ...shared });
  expect(await ask("diary/search")).toEqual(await ask("none/search"));
  expect(await ask("diary/search")).not.toMatchObject(shared);

  while ((await ask("open/about")).status === 200);
  expect(await ask("open/search")).toMatchObject({ status: 429, ...shared });
  expect(await ask("diary/search")).toEqual(await ask("none/search"));
});
