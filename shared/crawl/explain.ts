import { normaliseUrl } from "../text/url.ts";
import { isSiteSearch } from "../topic/definition.ts";
import { scoringOf } from "../topic/scoring.ts";
import { getTopic } from "../topic/store.ts";
import type { Job } from "../work/job.ts";
import { type Grounds, groundsOf } from "./grounds.ts";
import { scoreOf, type Visited } from "./lane/events.ts";
import { laneOf } from "./lane/lane.ts";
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

/** What became of a URL in a topic's crawl, and why. */
export const explainJob: Job<{ topic: string; url: string }, Explanation> = {
  name: "crawl.explain",
  async step(input, platform) {
    const topic = await getTopic(platform, input.topic);
    const spellings = spellingsOf(normaliseUrl(input.url) ?? input.url);
    const known = await readFromLane(
      platform,
      topic,
      (lanes) => laneOf(spellings[0]!, lanes),
      (lane) => spellings.find((spelling) => lane.urls.has(spelling)),
    );
    const url = known ?? spellings[0]!;
    const unknown = known ? undefined : await whyUnknown(platform, topic, spellings);
    if (unknown) return { results: [{ url, ...unknown }] };
    const objection = await readFromLane(
      platform,
      topic,
      (lanes) => laneOf(url, lanes),
      (lane) => {
        const scope = new Scope(topic, lane);
        return scope.mayFetch(url, lane.urls.get(url)?.role) ? undefined : scope.objectionTo(url);
      },
    );
    if (objection)
      return {
        results: [{ url, outcome: "out-of-scope", explanation: `${SENTENCES["out-of-scope"]}: ${objection}.` }],
      };
    const { record, grounds } = await readFromLane(
      platform,
      topic,
      (lanes) => laneOf(url, lanes),
      async (lane) => {
        const record = lane.urls.get(url);
        const outcome = record?.visit?.outcome;
        if (!record || !(outcome === "off-topic" || (outcome === "indexed" && !isSiteSearch(topic)))) return { record };
        const scoring = await scoringOf(platform, topic);
        const criteria = { lane, topic, scoring, classifier: trainOn(lane, topic, scoring) };
        return { record, grounds: await groundsOf(platform, criteria, record) };
      },
    );
    const { outcome = record ? "waiting" : "not-found", page, freshness } = record?.visit ?? {};
    const detail = grounds?.decidedBy === "mark" ? "marked so" : !grounds && record?.visit?.detail;
    const trouble = freshness?.hold ? keptBecause(freshness.hold) : freshness?.missed;
    const kept = trouble ? ` The last check changed nothing: ${trouble}.` : "";
    const explanation = `${SENTENCES[outcome]}${detail ? `: ${detail}` : ""}.${kept}`;
    const checkedAt = freshness?.at || undefined;
    return { results: [{ url, outcome, explanation, similarity: page && scoreOf(page), checkedAt, grounds }] };
  },
};
