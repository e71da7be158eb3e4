import type { Platform } from "../ports/platform.ts";
import { normaliseUrl } from "../text/url.ts";
import type { Topic } from "../topic/definition.ts";
import { scoringOf } from "../topic/scoring.ts";
import { isSiteSearch } from "../topic/site-search.ts";
import { getTopic } from "../topic/store.ts";
import type { Job } from "../work/job.ts";
import { type Grounds, groundsOf } from "./grounds.ts";
import { scoreOf, type Visited } from "./lane/events.ts";
import { type Lane, laneOf } from "./lane/lane.ts";
import { readFromLane } from "./lane/load.ts";
import { trainOn } from "./lane/training.ts";
import { Scope } from "./scope.ts";
import { spellingsOf, whyUnknown } from "./unknown-url.ts";
import { keptBecause } from "./visit/outages.ts";

export interface Explanation {
  url: string;
  outcome: Visited["outcome"] | "waiting" | "not-found";
  /** One sentence for the user. */
  explanation: string;
  similarity?: number;
  checkedAt?: number;
  /** For a page that was found on or off topic. */
  grounds?: Grounds;
}

const SENTENCES: Record<Explanation["outcome"], string> = {
  indexed: "It is on topic, and can be found",
  listing: "It was read as a sitemap or a feed",
  waiting: "It is waiting to be fetched",
  "not-found": "No page that was followed links to it. Add it as a seed",
  "off-topic": "It was read, and is off topic",
  noindex: "It asks not to be indexed",
  duplicate: "It is a duplicate",
  redirect: "It is a redirect",
  robots: "The site does not allow it to be crawled",
  "network-guard": "Its address is private",
  "size-limit": "It is too large",
  "content-type": "It is not a page",
  unreadable: "It could not be read",
  failed: "It could not be fetched",
  gone: "It has gone",
  "out-of-scope": "It is out of scope",
  language: "Its language is not in crawl.languages",
  trap: "It is one of an endless run of pages that say nothing new",
};

async function explain(platform: Platform, topic: Topic, lane: Lane, spellings: string[]): Promise<Explanation> {
  const record = (await Promise.all(spellings.map((spelling) => lane.find(spelling)))).find(Boolean);
  const url = record?.url ?? spellings[0]!;
  const unknown = record ? undefined : await whyUnknown(platform, topic, spellings);
  if (unknown) return { url, ...unknown };
  const scope = new Scope(topic, lane);
  if (!scope.mayFetch(url, record?.role))
    return { url, outcome: "out-of-scope", explanation: `${SENTENCES["out-of-scope"]}: ${scope.objectionTo(url)}.` };
  const { outcome = record ? "waiting" : "not-found", page, freshness } = record?.visit ?? {};
  const wasClassified = outcome === "off-topic" || (outcome === "indexed" && !isSiteSearch(topic));
  const scoring = wasClassified ? await scoringOf(platform, topic) : undefined;
  const criteria = scoring && { lane, topic, scoring, classifier: trainOn(lane, topic, scoring) };
  const grounds = criteria && (await groundsOf(platform, criteria, record!));
  const detail = grounds?.decidedBy === "mark" ? "marked so" : !grounds && record?.visit?.detail;
  const reason = freshness?.hold ? keptBecause(freshness.hold) : freshness?.missed;
  const kept = reason ? ` The last check changed nothing: ${reason}.` : "";
  const explanation = `${SENTENCES[outcome]}${detail ? `: ${detail}` : ""}.${kept}`;
  const checkedAt = freshness?.at || undefined;
  return { url, outcome, explanation, similarity: page && scoreOf(page), checkedAt, grounds };
}

/** What became of a URL in a topic's crawl, and why. */
export const explainJob: Job<{ topic: string; url: string }, Explanation> = {
  name: "crawl.explain",
  async step(input, platform) {
    const topic = await getTopic(platform, input.topic);
    const spellings = spellingsOf(normaliseUrl(input.url) ?? input.url);
    const explanation = await readFromLane(
      platform,
      topic,
      (lanes) => laneOf(spellings[0]!, lanes),
      (lane) => explain(platform, topic, lane, spellings),
    );
    return { results: [explanation] };
  },
};
