import { findSeeds } from "../../providers/seeds.ts";
import { normaliseUrl } from "../../text/url.ts";
import { recallChains, recallHolder, recallUrls } from "./recall.ts";
import type { CrawlSession } from "./session.ts";

/** Asked for at a time. More are asked for when their branches have all ended. */
const SEEDS_WANTED = 10;

/** Brings into memory the pages that have become seeds or have been marked since they were spilled. */
export async function recallExamples({ topic, scoring, pending }: CrawlSession): Promise<void> {
  const seeds = topic.seeds.flatMap((seed) => normaliseUrl(seed) ?? []);
  const marked = [...scoring.marks.keys()].filter((id) => normaliseUrl(id) === id);
  await Promise.all([recallChains(pending, seeds), recallUrls(pending, marked)]);
  for (const id of marked) await recallHolder(pending, "document", id);
}

/** Returns whether any of them was new. */
export async function addSeeds({ lane, pending }: CrawlSession, seeds: string[]): Promise<boolean> {
  const urls = seeds.map((seed) => normaliseUrl(seed));
  await recallChains(
    pending,
    urls.filter((url) => url !== undefined),
  );
  const before = pending.contents.events.length;
  urls.forEach((url, seed) => {
    if (!url || lane.urls.get(url)?.depth === 0) return;
    pending.found({ kind: "found", urls: [url], role: "page", score: 1, offTopicRun: 0, depth: 0, seed });
  });
  return pending.contents.events.length > before;
}

/** Asks the search provider for more seeds. Says when to go on if there may be more, or why there are none at all. */
export async function addFoundSeeds(session: CrawlSession): Promise<{ againAt?: number; seedless?: string }> {
  const { platform, topic, lane } = session;
  const { urls, done, retryAt, error } = await findSeeds(platform, topic.id, topic, SEEDS_WANTED);
  if (await addSeeds(session, urls)) return { againAt: platform.now() };
  if (!done) return { againAt: retryAt ?? platform.now() };
  if (lane.size > 0) return {};
  return { seedless: error ?? "The search provider found no page for the terms. Add seeds, or use commoner terms." };
}
