import { expect, test } from "vitest";
import { loadLane } from "../../shared/crawl/lane/load.ts";
import { journalsOf, readLanes } from "../../shared/crawl/lane/state.ts";
import { scoringOf } from "../../shared/topic/scoring.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, startVortal } from "../support/vortal.ts";

// No anchor has a word of the topic or of the seed, and the wanted ones come last.
const OTHERS = ["Risotto tips", "Bake sourdough", "Wimbledon results", "Knitting socks", "Tulip bulbs", "Jazz gigs"];
const WANTED = ["MySQL rollback", "Postgres savepoints"];
const TEXT = "A database transaction groups several changes, so that either all of them happen or none does.";

async function crawl(topic: object) {
  const links = [...OTHERS, ...WANTED].map((anchor, at) => `<li><a href="/${at}">${anchor}</a></li>`).join("");
  const site = await serveSite({
    "/guide": `<title>Guide</title><main><p>${`${TEXT} `.repeat(8)}</p><ul>${links}</ul></main>`,
    "*": html("Elsewhere", "Nothing much is said here."),
  });
  const vortal = startVortal({ delayMs: 500 });
  const status = await crawlToEnd(vortal.api, { name: "db", seeds: [`${site.url}/guide`], ...topic }, 3);
  return { ...vortal, site, status };
}

test.each([
  ["terms", { positive: ["database transaction"] }],
  ["only a description", { description: "How databases handle transactions" }],
])("a topic with %s goes to anchors that are near it in meaning", async (_, topic) => {
  const { site, status } = await crawl(topic);

  // The first link is taken before any anchor has been read, since no fetch waits for the model.
  const [, , second] = site.paths().filter((path) => path !== "/robots.txt");
  expect(["/6", "/7"]).toContain(second);
  expect(status.fetched).toBe(3);
});

test("a process without the sentence model ranks the waiting links as the one that had it", async () => {
  const { platform, status } = await crawl({ positive: ["database transaction"] });
  const cold = { ...platform, model: async () => undefined };
  const topic = await getTopic(cold, "db");
  const [journal] = journalsOf(await readLanes(cold, topic.id));

  const { profile } = await scoringOf(cold, topic);
  const { lane } = await loadLane(cold, topic, { number: 0, of: 1 }, journal, profile);

  expect(status.next.length).toBeGreaterThan(3);
  for (const { url, priority } of status.next) expect(Number(lane.model.priorityOf(url).toPrecision(3))).toBe(priority);
});
