import { setTimeout as sleep } from "node:timers/promises";
import { AWS_CONFIG } from "../../shared/adapters/aws/deployment.ts";
import { QUEUE_NAMES } from "../../shared/ports/queue.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../shared/text/duration.ts";
import { withLabelledWeb } from "../support/labelled-web.ts";
import { type Deployed, withFunctions } from "./aws/deployed.ts";
import { ASSUMED_SECONDS, brief, gbSeconds, report, scaled } from "./aws/prices.ts";
import { projectSegments, type SegmentSize } from "./aws/projection.ts";
import { type Benchmark, median } from "./benchmark.ts";

const MILLION = 1_000_000;
const SUBJECT = "Science.Physics";
const MONTH = 30 * DAY;
/** With concurrency capped, Lambda keeps five long polls of 20 s open on each queue. */
const POLLS_A_MINUTE = QUEUE_NAMES.length * 5 * 3;

/** With no terms every page is indexed, which is the dearest case. */
async function crawl({ api, meter }: Deployed, seeds: string[], maxPages: number) {
  const params = { topic: "all" };
  await api.call("POST /api/topics", {
    body: { name: "all", seeds, crawl: { scope: "web", render: "never", maxPages } },
  });
  let status = await api.call("POST /api/topics/{topic}/crawl", { params, body: {} });
  while (status.status === "running")
    status = await sleep(5 * SECOND).then(() => api.call("GET /api/topics/{topic}/crawl", { params }));
  const sizes = [...meter.segments.values()].map((segment) => ({
    ...segment,
    blockUnits: meter.blockUnits.get(segment.blob)!,
  }));
  return { pages: status.fetched, usage: meter.take(), writes: new Map(meter.writes), sizes };
}

function reportCrawl(
  hosts: number,
  { pages, usage, writes, sizes }: Awaited<ReturnType<typeof crawl>>,
  all: SegmentSize[],
) {
  const perPage = [...writes].map(([purpose, units]) => [purpose, units / pages] as const).sort((a, b) => b[1] - a[1]);
  const measured = perPage.reduce((sum, [, units]) => sum + units, 0);
  const pagesASegment = median(sizes.map(({ documents }) => documents));
  const projected = measured - writes.get("segments")! / pages + projectSegments(MILLION, pagesASegment, all);
  console.log(
    `  ${pages} pages on ${hosts} hosts, ${pagesASegment} a segment: ${brief(measured)} write units a page, ${brief(projected)} at a million (target 30)`,
  );
  console.log(
    `    ${perPage
      .filter(([, units]) => units >= 0.01)
      .map(([purpose, units]) => `${purpose} ${units.toFixed(2)}`)
      .join(", ")}`,
  );
  const each = scaled(usage, 1 / pages);
  each.writeUnits += projected - measured;
  each.gbSeconds =
    gbSeconds("crawl", AWS_CONFIG.delayMs / SECOND / hosts) +
    gbSeconds("index", ASSUMED_SECONDS.indexPage + ASSUMED_SECONDS.embedPage);
  report(`a million pages on ${hosts} hosts`, each, MILLION);
}

/** One host gives a page a second. All times shrink alike, so that each commit holds as many pages as it would. */
function crawlOneHost(data: string) {
  const speed = 8;
  const { delayMs, gatherMs, turnMs } = AWS_CONFIG;
  const config = { delayMs: delayMs / speed, gatherMs: gatherMs / speed, turnMs: turnMs / speed };
  return withLabelledWeb(data, 1, async (ask) => {
    const { seeds } = await ask("task", SUBJECT);
    return withFunctions(config, (deployed) => crawl(deployed, seeds, 1000), MINUTE / speed);
  });
}

/** Checks that find no change, made every minute here so that two rounds can be counted. */
async function countWatches({ api, meter }: Deployed, urls: string[], requests: () => Promise<number>) {
  await api.call("POST /api/watches", { body: urls.map((url, i) => ({ name: `w${i}`, url, every: "1m" })) });
  // A watch's first check stores its page, which later ones do not.
  while ((await requests()) < 2 * urls.length) await sleep(SECOND);
  meter.take();
  const before = await requests();
  await sleep(2 * MINUTE);
  const each = scaled(meter.take(), 1 / ((await requests()) - before));
  each.gbSeconds = gbSeconds("check", ASSUMED_SECONDS.check);
  report("1,000 hourly watches for a month", each, (1000 * MONTH) / HOUR);
}

async function countIdleMonth({ meter, tick }: Deployed) {
  await tick();
  meter.take();
  await sleep(MINUTE / 2);
  await tick();
  const minute = { ...meter.take(), sqsRequests: POLLS_A_MINUTE, gbSeconds: gbSeconds("tick", ASSUMED_SECONDS.tick) };
  report("an idle month's requests, by the minute", minute, MONTH / MINUTE);
}

const benchmark: Benchmark = async ({ data }) => {
  const many = await withLabelledWeb(data, 50, async (ask) => {
    const { seeds } = await ask("task", SUBJECT);
    return withFunctions({}, (deployed) => crawl(deployed, seeds, 4000));
  });
  const one = await crawlOneHost(data);
  const sizes = [...many.sizes, ...one.sizes];
  reportCrawl(50, many, sizes);
  reportCrawl(1, one, sizes);
  await withLabelledWeb(data, 50, async (ask) => {
    const { seeds } = await ask("task", SUBJECT);
    const requests = async () => (await ask("harvest", SUBJECT)).fetched;
    const urls = [...seeds, ...(await ask("task", "Music")).seeds, ...(await ask("task", "Religion")).seeds];
    await withFunctions({}, (deployed) => countWatches(deployed, urls, requests));
  });
  await withFunctions({}, countIdleMonth);
};
export default benchmark;
