import { findSeeds } from "../../providers/seeds.ts";
import { hashText } from "../../text/hash.ts";
import { normaliseUrl } from "../../text/url.ts";
import { scopeKeyOf } from "../../topic/definition.ts";
import type { CrawlSession } from "./session.ts";

/** Asked for at a time. More are asked for when their branches have all ended. */
const SEEDS_WANTED = 10;

/** Returns whether any of them was new. */
export function addSeeds({ lane, pending }: CrawlSession, seeds: string[]): boolean {
  const before = pending.contents.events.length;
  seeds.forEach((given, seed) => {
    const url = normaliseUrl(given);
    if (!url || lane.urls.get(url)?.depth === 0) return;
    pending.found({ kind: "found", urls: [url], role: "page", score: 1, offTopicRun: 0, depth: 0, seed });
  });
  return pending.contents.events.length > before;
}

/** Asks the search provider for more seeds. Says when to go on if there may be more, or why there are none at all. */
export async function addFoundSeeds(session: CrawlSession): Promise<{ againAt?: number; seedless?: string }> {
  const { platform, topic, lane } = session;
  const { urls, done, retryAt, error } = await findSeeds(platform, topic.id, topic, SEEDS_WANTED);
  if (addSeeds(session, urls)) return { againAt: platform.now() };
  if (!done) return { againAt: retryAt ?? platform.now() };
  if (lane.urls.size > 0) return {};
  return { seedless: error ?? "The search provider found no page for the terms. Add seeds, or use commoner terms." };
}

/** Sitemaps and feeds have no copies, so after a change of scope the next run reads them afresh. */
export function reopenListings(session: CrawlSession): void {
  const { topic, lane, pending, state } = session;
  const scope = hashText(scopeKeyOf(topic));
  session.state = { ...state, scope };
  if ((state.scope ?? scope) === scope) return;
  for (const record of lane.visited())
    if (record.visit!.outcome === "listing") pending.check(record, { at: 0, haste: 0 });
}
