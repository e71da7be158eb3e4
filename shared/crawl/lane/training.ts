import { hashText } from "../../text/hash.ts";
import { normaliseUrl } from "../../text/url.ts";
import { Classifier, type Example, exampleOf } from "../../topic/classifier.ts";
import { isSiteSearch, type Topic } from "../../topic/definition.ts";
import type { Scoring } from "../../topic/scoring.ts";
import type { StoredPage } from "./events.ts";
import type { Lane } from "./lane.ts";

/** More pages teach the classifier no more, and it is trained on the serving thread. */
const SAMPLE = { atRandom: 1000, byTerms: 300 };
const MOST_REDIRECTS = 10;

const seedUrls = new WeakMap<Topic, string[]>();

/** The addresses that the user's own seeds end at. Those that a provider found are only guesses. */
export function givenSeeds(lane: Lane, topic: Topic): Set<string> {
  const endOf = (url: string, hops = 0): string => {
    const to = lane.urls.get(url)?.visit?.to;
    return to && hops < MOST_REDIRECTS ? endOf(to, hops + 1) : url;
  };
  if (!seedUrls.has(topic))
    seedUrls.set(
      topic,
      topic.seeds.flatMap((seed) => normaliseUrl(seed) ?? []),
    );
  return new Set(seedUrls.get(topic)!.map((url) => endOf(url)));
}

/** The same pages whatever their order, and mostly the same after a few more. A rare topic's best are among them. */
function sampleOf(pages: [url: string, page: StoredPage][]): StoredPage[] {
  const shuffled = pages.map(([url, page]) => ({ page, key: hashText(url) })).sort((a, b) => a.key - b.key);
  const rest = shuffled.splice(SAMPLE.atRandom).sort((a, b) => b.page.similarity.score - a.page.similarity.score);
  return [...shuffled, ...rest.slice(0, SAMPLE.byTerms)].map(({ page }) => page);
}

/** Trains a classifier on a lane's pages as they stand. No earlier verdict has a part in it, so it cannot drift. */
export function trainOn(lane: Lane, topic: Topic, { profile, marks }: Scoring): Classifier {
  const examples = new Map<string, Example>([...marks].map(([id, mark]) => [id, exampleOf(mark)]));
  const others: [string, StoredPage][] = [];
  const seeds = givenSeeds(lane, topic);
  for (const { url, visit } of isSiteSearch(topic) ? [] : lane.urls.values()) {
    if (!visit?.page || visit.outcome === "duplicate") continue;
    const { page } = visit;
    const id = page.canonical ?? url;
    if (examples.has(id)) examples.set(id, { ...examples.get(id)!, page });
    else if (seeds.has(url) && !page.isPortal) examples.set(id, { id, kind: "seed", onTopic: true, page });
    else others.push([url, page]);
  }
  return new Classifier(profile, [...examples.values()], sampleOf(others));
}
