import { expect, test, vi } from "vitest";
import { checkFoundation } from "../../shared/doctor/foundation.ts";
import { tick } from "../../shared/jobs/tick.ts";
import { serveMail } from "../support/mail.ts";
import { serveProvider } from "../support/providers.ts";
import { reply } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

test("a deployment that works has no failure, and is left as it was", async () => {
  const { platform } = startVortal();
  await tick(platform, platform.now());

  expect((await checkFoundation(platform)).map(({ state }) => state)).toEqual(["ok", "ok", "ok"]);
  expect([await collect(platform.blobs.list("")), (await platform.table.query("doctor")).items]).toEqual([[], []]);
});

test("a full disk, a queue with no worker and a missing tick are each named, with a remedy", async () => {
  const { platform } = startVortal();
  let seconds = 0;
  const broken = {
    ...platform,
    blobs: { ...platform.blobs, put: () => Promise.reject(new Error("no space left on device")) },
    queue: { send: async () => {} },
    now: () => Date.now() + 1000 * seconds++,
  };

  expect(await checkFoundation(broken)).toMatchObject([
    { part: "store", state: "failed", detail: "no space left on device", remedy: expect.stringContaining("disk") },
    { part: "queue", state: "failed", detail: expect.stringContaining("crawl, index, check, notify, job") },
    { part: "schedule", state: "failed", remedy: expect.stringContaining("vortal serve") },
  ]);
  expect((await platform.table.query("due")).items).toEqual([]);
});

test("a service that fails is told from one that is not set up", async () => {
  const { api, platform } = startVortal();
  await serveMail(platform);
  await serveProvider("searxng", () => reply(403));
  vi.stubEnv("VORTAL_BROWSER", "/no/browser");

  const job = await api.call("POST /api/doctor/services", { body: { to: "nobody@example.org" } });

  expect(await collect(api.results(job))).toMatchObject([
    { part: "mail", state: "failed", detail: expect.stringContaining("No such user") },
    { part: "provider", state: "failed", detail: expect.stringContaining("Add json to search.formats") },
    { part: "model", state: "off" },
    { part: "browser", state: "off", remedy: expect.stringContaining("Install Chrome") },
  ]);
});
