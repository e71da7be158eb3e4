// Builds a large crawl without fetching or indexing. It is loaded through `bundled`.
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import { Scheduler } from "../../shared/crawl/frontier/scheduler.ts";
import { laneId } from "../../shared/crawl/keys.ts";
import { loadLane, trainingOf } from "../../shared/crawl/lane/load.ts";
import { recallFrom } from "../../shared/crawl/session/recall.ts";
import { addSeeds } from "../../shared/crawl/session/seeding.ts";
import { CrawlSession } from "../../shared/crawl/session/session.ts";
import { laneTask } from "../../shared/crawl/session/task.ts";
import { analysePage } from "../../shared/crawl/visit/analyse.ts";
import { IndexPolicy } from "../../shared/crawl/visit/index-policy.ts";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { mixBits } from "../../shared/text/hash.ts";
import { topicSchema } from "../../shared/topic/definition.ts";
import { identityOfTopic } from "../../shared/topic/identity.ts";
import { scoringOf } from "../../shared/topic/scoring.ts";
import { saveTopic } from "../../shared/topic/store.ts";
import { runHere } from "../../shared/work/run.ts";

/** Only this many pages are really read. The others have their words, with links and digests of their own. */
const TEMPLATES = 500;
const PAGES_PER_COMMIT = 500;

interface Plan {
  folder: string;
  definition: object;
  pages: number;
  /** How many of them come after the last checkpoint. */
  tail: number;
  /** Of the generated web, for any whole number. */
  urlOf(page: number): string;
}

/** Takes the lane's own best links, and records for each what a visit would, through the lane's own commits. */
async function fill(session: CrawlSession, run, { pages, tail, urlOf }: Plan) {
  const { lane, pending, topic, scoring } = session;
  const templates = [];
  for (let page = 0; page < TEMPLATES; page++) {
    const raw = { url: urlOf(page), type: "text/html", body: Buffer.from(await (await fetch(urlOf(page))).text()) };
    const analysed = await analysePage.run({ raw, profile: scoring.profile, withFeatures: true });
    templates.push({ analysed, copy: { ...pending.contents.blob.add(analysed.packed), type: raw.type } });
  }
  const scheduler = new Scheduler(lane, topic, run, 0, 1);
  session.loaded.scheduler = { for: "", scheduler };
  const policy = new IndexPolicy(session);
  await addSeeds(session, topic.seeds);
  for (let page = 0; page < pages; page++) {
    if (lane.isFull || page === pages - tail) await session.checkpoint();
    else if (page % PAGES_PER_COMMIT === 0) await session.commit();
    for (const chunk of scheduler.queues.next()) await recallFrom(pending, chunk);
    const link = scheduler.take(0, 1, -Infinity);
    const { analysed, copy } = templates[page % TEMPLATES];
    const links = analysed.links.map((_, at) => urlOf(mixBits(32 * page + at + 1) >>> 0));
    const features = {
      ...analysed.features,
      links: analysed.features.links.map((it, at) => ({ ...it, url: links[at] })),
    };
    const own = { links, features, digest: `page ${page}`, title: page, skeleton: page };
    const [record, prepared] = [lane.urls.get(link.url), await policy.prepare(link.url, { ...analysed, ...own })];
    pending.conclude(record, policy.decide(record, prepared, { copy, firstAt: Date.now() }));
    pending.contents.changes.clear();
    scheduler.finish(link);
    // The scheduler takes in new links between steps.
    await undefined;
  }
  await session.commit({ scoring: scoring.version, revisedAt: pages });
  return { urls: lane.size, chunks: lane.spill.chunks.size };
}

export async function generateLane(plan: Plan) {
  const runtime = startRuntime(openEmbeddedStore(plan.folder), { config: {}, log: console.error, passive: true });
  const { platform } = runtime;
  await upgradeStore(platform);
  const topic = await saveTopic(platform, topicSchema.parse(plan.definition));
  const [scoring, identity] = [await scoringOf(platform, topic), await identityOfTopic(platform, topic)];
  const journal = { id: "first", commits: 0, training: trainingOf(topic, scoring.profile) };
  const state = { format: 2, sequence: 0, journal, committedAt: 0, waiting: 0, sites: [], next: [] };
  const run = { id: "generated", purpose: "crawl", startedAt: Date.now() };
  const loaded = await loadLane(platform, topic, { number: 0, of: 1 }, journal, scoring.profile);
  let made = { urls: 0, chunks: 0 };
  const play = async (turn) => {
    made = await fill(new CrawlSession(turn, { platform, topic, scoring, identity, loaded, state }, run), run, plan);
  };
  await runHere(platform, { ...laneTask, run: play }, laneId(topic.id, 0));
  await runtime.close();
  return made;
}
