import { pagesAmong } from "../../index/targets.ts";
import { targetOf } from "../../page/link-texts.ts";
import { admits, isMatch, type Plan, unlifted } from "./plan.ts";
import type { Match } from "./top.ts";

/** So many of the best matches pass on this share of their scores. More put well-linked pages first too often. */
const CITING = 20;
const CITATION_SHARE = 0.1;

/** A passage that touches on a question often links to the page that answers it. Gives the points of such matches. */
export async function citedBy(plan: Plan, ranked: Match[]): Promise<Map<number, number>> {
  const { index } = plan;
  const citing = ranked.slice(0, CITING);
  const stored = await Promise.all(citing.map(({ document }) => index.stored(document)));
  const targets = new Map<number, number>();
  citing.forEach((match, at) => {
    const own = targetOf(index.keyOf(match.document));
    const cited = (stored[at]!.links ?? []).filter(
      ([target, , passages]) => target !== own && passages.includes(match.passage?.number ?? 0),
    );
    const points = (CITATION_SHARE * unlifted(plan, match.score)) / Math.sqrt(cited.length);
    for (const [target] of cited) targets.set(target, (targets.get(target) ?? 0) + points);
  });
  return new Map(
    [...(await pagesAmong(index, targets))]
      .sort((a, b) => a[0] - b[0])
      .filter(([page]) => admits(plan, page) && isMatch(plan, page)),
  );
}

export function addCitations(cited: Map<number, number>, matches: Match[]): void {
  for (const match of matches) {
    match.citations = cited.get(match.document) ?? 0;
    match.score += match.citations;
  }
}
