import { expect, test } from "vitest";
import { nextRun } from "../../shared/monitor/schedule.ts";
import { SECOND } from "../../shared/text/duration.ts";
import { SEND_AHEAD_MS } from "../../shared/work/due.ts";
import { serveSite } from "../support/site.ts";
import { quotes, TOM_PATTERN } from "../watch/support.ts";
import { useStack } from "./support/stack.ts";

const WATCH = {
  name: "tom-com",
  every: "1h",
  pattern: TOM_PATTERN,
  rules: ["R3: If (new(2)>2.0) notify();"],
  notify: "investor@example.org",
};

/** An address whose hourly turn comes just too late to be queued at once, so that only the minute rule can start it. */
function dueAfterAMinute(site: string) {
  const soonest = Date.now() + SEND_AHEAD_MS + 20 * SECOND;
  for (let number = 0; ; number++) {
    const url = `${site}/quotes?${number}`;
    if (nextRun(WATCH, soonest, url) < soonest + 2 * SECOND) return url;
  }
}

test("Example 1 on the emulated stack: the EventBridge rule starts the check, and SES gets the alert", async () => {
  const { api, mailsTo } = await useStack();
  const site = await serveSite({ "*": quotes("1.95") });
  const params = { watch: WATCH.name };
  const show = () => api.call("GET /api/watches/{watch}", { params });
  // A first reading, which also starts the functions that would otherwise use up the margin.
  await api.call("POST /api/watches", { body: { ...WATCH, url: site.url } });
  await expect.poll(show, { timeout: 90_000, interval: 500 }).toMatchObject({ state: "ok" });

  const url = dueAfterAMinute(site.url);
  await api.call("POST /api/watches", { body: { ...WATCH, url } });
  const due = nextRun(WATCH, Date.now(), url);
  await expect.poll(show, { timeout: 60_000, interval: 500 }).toMatchObject({ nextRunAt: due });
  expect(due - (await show()).checkedAt!).toBeGreaterThan(SEND_AHEAD_MS);

  site.pages["*"] = quotes("2.10");
  await expect.poll(() => mailsTo(WATCH.notify), { timeout: 180_000, interval: 500 }).toHaveLength(1);
  expect((await mailsTo(WATCH.notify))[0].text).toContain("group 2 went from 1.95 to 2.10");
  await api.call("DELETE /api/watches/{watch}", { params });
}, 480_000);
