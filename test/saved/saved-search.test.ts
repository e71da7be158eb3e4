import { expect, test } from "vitest";
import { tick } from "../../shared/jobs/tick.ts";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { serveMail } from "../support/mail.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, settle, startVortal, travel } from "../support/vortal.ts";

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
