import type { Classifier } from "../../topic/classifier.ts";
import type { Topic } from "../../topic/definition.ts";
import type { Measures } from "../../topic/measures.ts";
import { type Factors, FOR_RANKING, isOnTopic, relevance } from "../../topic/relevance.ts";
import type { Scoring } from "../../topic/scoring.ts";
import { isSiteSearch } from "../../topic/site-search.ts";
import type { StoredPage, UrlRecord } from "./events.ts";
import type { Lane } from "./lane.ts";
import { givenSeeds } from "./training.ts";

export interface Classification {
  onTopic: boolean;
  /** What decided it. The user's word goes before a defining term, and that before the score. */
  by: "mark" | "seed" | "defining-term" | "score";
  factors: Factors;
  relevance: number;
}

export interface Criteria {
  lane: Lane;
  topic: Topic;
  scoring: Scoring;
  classifier: Classifier;
}

/** Whether a page of the lane is on topic. */
export function classify(
  { lane, topic, scoring, classifier }: Criteria,
  record: UrlRecord,
  page: Measures & Pick<StoredPage, "canonical" | "isPortal">,
): Classification {
  const id = page.canonical ?? record.url;
  const mark = scoring.marks.get(id);
  // The classifier knows the seeds that had been read when it was trained.
  const isSeed = classifier.seeds.has(id) || (record.depth === 0 && givenSeeds(lane, topic).has(record.url));
  if (mark || (isSeed && !page.isPortal && !isSiteSearch(topic))) {
    const onTopic = mark?.onTopic ?? true;
    const factors = lane.factorsOf(record, { score: Number(onTopic), defined: false });
    return { onTopic, by: mark ? "mark" : "seed", factors, relevance: Number(onTopic) };
  }
  const factors = lane.factorsOf(record, classifier.similarityOf(page));
  return {
    onTopic: isOnTopic(factors, topic.crawl.threshold),
    by: factors.similarity.defined ? "defining-term" : "score",
    factors,
    relevance: relevance(factors, FOR_RANKING),
  };
}
