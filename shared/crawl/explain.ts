import { readIdentity } from "../fetch/identity.ts";
import { loadSource } from "../fetch/load-sources.ts";
import type { SourceFailure, UrlSource } from "../fetch/source.ts";
import type { Platform } from "../ports/platform.ts";
import { normaliseUrl } from "../text/url.ts";
import type { Topic, TopicDefinition } from "../topic/definition.ts";
import { alone, FOR_RANKING, isOnTopic, relevance } from "../topic/relevance.ts";
import { scoringFrom } from "../topic/scoring.ts";
import { matcherFor, type TopicMatcher } from "../topic/similarity.ts";
import { getTopic } from "../topic/store.ts";
import type { Job } from "../work/job.ts";
import type { Visited } from "./lane/events.ts";
import { type Lane, laneOf } from "./lane/lane.ts";
import { loadLane } from "./lane/load.ts";
import { journalsOf, readLanes } from "./lane/state.ts";
import { Scope } from "./scope.ts";
import { analysePage } from "./visit/analyse.ts";
import { keptBecause } from "./visit/outages.ts";

export interface Explanation {
  url: string;
  outcome: Visited["outcome"] | "waiting" | "not-found";
  /** One sentence for the user. */
  explanation: string;
  similarity?: number;
  checkedAt?: number;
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

/** Reads from one of a topic's lanes as last committed. `choose` is told how many there are. */
export async function readFromLane<T>(
  platform: Platform,
  topic: Topic,
  choose: (lanes: number) => number,
  read: (lane: Lane) => T | Promise<T>,
): Promise<T> {
  const journals = journalsOf(await readLanes(platform, topic.id));
  const number = choose(journals.length);
  const loaded = await loadLane(platform, topic, { number, of: journals.length }, journals[number]!, "read");
  const value = await read(loaded.lane);
  loaded.keepWarm();
  return value;
}

/** What became of a URL in a topic's crawl, and why. */
export const explainJob: Job<{ topic: string; url: string }, Explanation> = {
  name: "crawl.explain",
  async step(input, platform) {
    const url = normaliseUrl(input.url) ?? input.url;
    const topic = await getTopic(platform, input.topic);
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
    const record = await readFromLane(
      platform,
      topic,
      (lanes) => laneOf(url, lanes),
      (lane) => lane.urls.get(url),
    );
    const { outcome = record ? "waiting" : "not-found", detail, page, freshness } = record?.visit ?? {};
    const trouble = freshness?.hold ? keptBecause(freshness.hold) : freshness?.missed;
    const kept = trouble ? ` The last check changed nothing: ${trouble}.` : "";
    const explanation = `${SENTENCES[outcome]}${detail ? `: ${detail}` : ""}.${kept}`;
    const checkedAt = freshness?.at || undefined;
    return { results: [{ url, outcome, explanation, similarity: page?.similarity.score, checkedAt }] };
  },
};

export interface Trial {
  id: string;
  title: string;
  onTopic: boolean;
  /** It holds a defining term. */
  defined: boolean;
  relevance: number;
  threshold: number;
  /** The terms that it holds, with the evidence for each. */
  terms: ReturnType<TopicMatcher["explain"]>["terms"];
}

/** How a draft topic would classify a page, taken on its own. */
export const trialJob: Job<
  { definition: TopicDefinition; source: UrlSource; owner?: string },
  Trial | SourceFailure,
  number
> = {
  name: "crawl.trial",
  async step({ definition, source, owner }, platform) {
    const { url } = source;
    const analysed = await loadSource(platform, source, {
      identity: owner ? await readIdentity(platform, owner, definition.crawl.proxy) : { proxy: definition.crawl.proxy },
      read: (raw) => platform.compute(analysePage, { raw, profile: scoringFrom(definition, []).profile }),
    });
    if (analysed === "busy") return { results: [{ id: url, error: "the host is busy; try again in a moment" }] };
    if ("error" in analysed) return { results: [analysed] };
    if (analysed.kind !== "page") return { results: [{ id: url, error: analysed.reason }] };
    const { threshold } = definition.crawl;
    const factors = alone(analysed.similarity);
    const { terms } = matcherFor(definition).explain(analysed.content.title, analysed.content.text);
    const verdict = { terms, onTopic: isOnTopic(factors, threshold), defined: analysed.similarity.defined, threshold };
    return {
      results: [{ id: url, title: analysed.content.title, relevance: relevance(factors, FOR_RANKING), ...verdict }],
    };
  },
};
