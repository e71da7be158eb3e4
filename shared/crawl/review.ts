import { Refusal } from "../text/refusal.ts";
import { logOddsOf } from "../topic/likeness.ts";
import { scoringOf } from "../topic/scoring.ts";
import { isSiteSearch } from "../topic/site-search.ts";
import { getTopic } from "../topic/store.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import type { Job } from "../work/job.ts";
import { type Grounds, groundsOf, storedRelevance } from "./grounds.ts";
import { readFromLane } from "./lane/load.ts";
import { givenSeeds, trainOn } from "./lane/training.ts";

export interface Doubtful extends Grounds {
  /** What to mark it by. */
  id: string;
  url: string;
  /** Whether it is a result now. */
  onTopic: boolean;
}

/** The choice is made among this many pages nearest the threshold. */
const SHORTLIST = 100;
/** The distance from the threshold, in log-odds, over which doubt falls to a third. Tuned with `SHORTLIST`. */
const DOUBT_WIDTH = 3;

/** The pages that Vortal is least sure of. The first lane has enough of them in memory, in its sample. */
export const reviewJob: Job<{ topic: string; limit: number }, Doubtful> = {
  name: "crawl.review",
  async step({ topic: name, limit }, platform) {
    const topic = await getTopic(platform, name);
    if (isSiteSearch(topic))
      throw new Refusal(`"${name}" is a site search, which keeps every page. Give it terms or a description first.`);
    const scoring = await scoringOf(platform, topic);
    const results = await readFromLane(
      platform,
      topic,
      () => 0,
      (lane) => {
        const criteria = { lane, topic, scoring, classifier: trainOn(lane, topic, scoring) };
        const seeds = givenSeeds(lane, topic);
        const open = [...lane.visited()].flatMap((record) => {
          const { outcome, page } = record.visit!;
          if (!page || (outcome !== "indexed" && outcome !== "off-topic")) return [];
          const id = page.canonical ?? record.url;
          if (scoring.marks.has(id) || (seeds.has(record.url) && !page.isPortal)) return [];
          const margin = Math.abs(logOddsOf(storedRelevance(criteria, record)) - logOddsOf(topic.crawl.threshold));
          return { id, record, page, doubt: Math.exp(-margin / DOUBT_WIDTH) };
        });
        const shortlist = open.sort((a, b) => b.doubt - a.doubt).slice(0, SHORTLIST);
        return mapConcurrently(criteria.classifier.mostInformative(shortlist, limit), 8, async ({ id, record }) => ({
          id,
          url: record.url,
          onTopic: record.visit!.outcome === "indexed",
          ...(await groundsOf(platform, criteria, record)),
        }));
      },
    );
    return { results };
  },
};
