import { FOR_RANKING, relevance } from "../../topic/relevance.ts";
import type { Criteria } from "./classification.ts";
import { scoreOf, type UrlRecord } from "./events.ts";
import type { Lane } from "./lane.ts";
import type { LooseTerm } from "./state.ts";

/** A term is worth pointing out when it lets in this many unlike pages, and they are this share of its pages. */
const LOOSE = { pages: 5, share: 0.3 };
const MOST_SHOWN = 3;
/** Those of a larger crawl say no more. */
const MOST_CHUNKS = 200;

async function* resultsIn(lane: Lane): AsyncGenerator<UrlRecord> {
  yield* [...lane.visited()];
  const chunks = [...lane.spill.chunks.values()].filter(({ visit }) => visit?.outcome === "indexed");
  for (const chunk of chunks.slice(-MOST_CHUNKS)) yield* await lane.read(chunk);
}

/** The defining terms that let in many pages which are unlike the topic, worst first. */
export async function looseTermsIn({ lane, topic }: Pick<Criteria, "lane" | "topic">): Promise<LooseTerm[]> {
  if (topic.defining.length === 0) return [];
  const terms = topic.defining.map((term) => ({ term, pages: 0, unlike: 0, example: "" }));
  const lowest = terms.map(() => Infinity);
  for await (const record of resultsIn(lane)) {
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
