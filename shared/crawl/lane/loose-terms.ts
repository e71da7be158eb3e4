import { FOR_RANKING, relevance } from "../../topic/relevance.ts";
import type { Criteria } from "./classification.ts";
import { scoreOf } from "./events.ts";
import type { LooseTerm } from "./state.ts";

/** A term is worth pointing out when it lets in this many unlike pages, and they are this share of its pages. */
const LOOSE = { pages: 5, share: 0.3 };
const MOST_SHOWN = 3;

/** The defining terms that let in many pages which are unlike the topic, worst first. */
export function looseTermsIn({ lane, topic }: Pick<Criteria, "lane" | "topic">): LooseTerm[] {
  const terms = topic.defining.map((term) => ({ term, pages: 0, unlike: 0, example: "" }));
  const lowest = terms.map(() => Infinity);
  for (const record of lane.visited()) {
    const { outcome, page } = record.visit!;
    if (outcome !== "indexed" || !page?.similarity.definedBy) continue;
    const score = relevance(lane.factorsOf(record, { score: scoreOf(page), defined: true }), FOR_RANKING);
    for (const rank of page.similarity.definedBy) {
      const term = terms[rank];
      if (!term) continue;
      term.pages++;
      if (score < topic.crawl.threshold) term.unlike++;
      if (score < lowest[rank]!) [lowest[rank], term.example] = [score, record.url];
    }
  }
  return terms
    .filter(({ pages, unlike }) => unlike >= LOOSE.pages && unlike >= LOOSE.share * pages)
    .sort((a, b) => b.unlike - a.unlike)
    .slice(0, MOST_SHOWN);
}
