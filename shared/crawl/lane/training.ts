import { hashText } from "../../text/hash.ts";
import { normaliseUrl } from "../../text/url.ts";
import { Classifier, type Example, exampleOf } from "../../topic/classifier.ts";
import type { Topic } from "../../topic/definition.ts";
import type { Scoring } from "../../topic/scoring.ts";
import { isSiteSearch } from "../../topic/site-search.ts";
import type { UrlRecord } from "./events.ts";
import { type Lane, redirectChainOf } from "./lane.ts";

/** More pages teach the classifier no more. They stay in memory, so it is the same whatever has been spilled. */
export const SAMPLE = { atRandom: 1000, byTerms: 300 };

const seedUrls = new WeakMap<Topic, string[]>();

/** The addresses that the user's own seeds end at. Those that a provider found are only guesses. */
export function givenSeeds(lane: Lane, topic: Topic): Set<string> {
  if (!seedUrls.has(topic))
    seedUrls.set(
      topic,
      topic.seeds.flatMap((seed) => normaliseUrl(seed) ?? []),
    );
  return new Set(seedUrls.get(topic)!.map((url) => redirectChainOf(lane, url).at(-1)!));
}

/** The same pages whatever their order, and mostly the same after a few more. A rare topic's best are among them. */
function sampleOf(records: UrlRecord[]): UrlRecord[] {
  const shuffled = records
    .map((record) => ({ record, key: hashText(record.url), score: record.visit!.page!.similarity.score }))
    .sort((a, b) => a.key - b.key);
  const rest = shuffled.splice(SAMPLE.atRandom).sort((a, b) => b.score - a.score);
  return [...shuffled, ...rest.slice(0, SAMPLE.byTerms)].map(({ record }) => record);
}

/** The pages that are marked or are example seeds, by id, and a sample of the others. */
export function trainingSetOf(
  lane: Lane,
  topic: Topic,
  { marks }: Scoring,
): { examples: Map<string, UrlRecord>; sample: UrlRecord[] } {
  const examples = new Map<string, UrlRecord>();
  const others: UrlRecord[] = [];
  const seeds = givenSeeds(lane, topic);
  for (const record of isSiteSearch(topic) ? [] : lane.urls.values()) {
    const { url, visit } = record;
    if (!visit?.page || visit.outcome === "duplicate") continue;
    const id = visit.page.canonical ?? url;
    if (marks.has(id) || examples.has(id) || (seeds.has(url) && !visit.page.isPortal)) examples.set(id, record);
    else others.push(record);
  }
  return { examples, sample: sampleOf(others) };
}

/** Trains a classifier on a lane's pages as they stand. No earlier verdict has a part in it, so it cannot drift. */
export function trainOn(lane: Lane, topic: Topic, scoring: Scoring): Classifier {
  const { examples, sample } = trainingSetOf(lane, topic, scoring);
  const given = new Map<string, Example>([...scoring.marks].map(([id, mark]) => [id, exampleOf(mark)]));
  for (const [id, { visit }] of examples)
    given.set(id, { id, kind: "seed", onTopic: true, ...given.get(id), page: visit!.page! });
  return new Classifier(
    scoring.profile,
    [...given.values()],
    sample.map(({ visit }) => visit!.page!),
  );
}
