import type { Snapshot } from "../../index/snapshot.ts";
import type { Query } from "../query/query.ts";
import { best, everyMatch } from "./best.ts";
import { diversify, FIRST_PAGE, outsiders } from "./diversity.ts";
import { firstDifferent, withoutDuplicates } from "./duplicates.ts";
import { addFeedback } from "./feedback.ts";
import { addNearness, type Pair, pairsOf } from "./nearness.ts";
import { newest } from "./newest.ts";
import { type Plan, planOf } from "./plan.ts";
import { bestFirst, type Match } from "./top.ts";
import { countMatches, type Total } from "./total.ts";

export interface Ranking extends Total {
  plan: Plan;
  /** The first so many. They are the same however many are asked for, which is what keeps paging stable. */
  matches: Match[];
  /** All that `total` counts, when they are at hand. */
  counted?: Match[];
}

/** So many matches get a second look. A hundred ranked no better. */
const LEADING = 30;
/** Up to this many matches, all are checked for near-duplicates, so that the total is exact. */
const MOST_CHECKED = 200;

/** A second look only adds to scores, so the leading matches stay ahead of the rest. */
async function refine(plan: Plan, query: Query, pairs: Pair[], found: Match[]): Promise<Match[]> {
  const { index } = plan;
  const leading = found.slice(0, LEADING);
  const candidates = withoutDuplicates(index, [
    ...leading,
    ...(found.length > LEADING ? outsiders(plan, leading) : []),
  ]);
  addNearness(plan, pairs, candidates);
  if (query.style === "prose") await addFeedback(index, candidates.sort(bestFirst(index)));
  candidates.sort(bestFirst(index));
  if (candidates.length === leading.length)
    return diversify(plan, [...candidates, ...found.slice(LEADING)], candidates);
  const taken = new Set(candidates.map(({ document }) => document));
  const all = withoutDuplicates(index, [...candidates, ...found.filter(({ document }) => !taken.has(document))]);
  return diversify(plan, all.sort(bestFirst(index)), candidates);
}

export async function rank(index: Snapshot, query: Query, sort: "best" | "newest", count: number): Promise<Ranking> {
  const [plan, pairs] = await Promise.all([planOf(index, query), sort === "best" ? pairsOf(index, query) : []]);
  const counted = countMatches(plan);
  const checkAll = index.hasFingerprints && counted.total <= MOST_CHECKED;
  const depth = Math.max(Math.max(count, LEADING) + FIRST_PAGE, checkAll ? counted.total : 0);
  const found = firstDifferent(index, depth, (asked) =>
    sort === "best" ? best(plan, asked) : newest(plan, everyMatch(plan), asked),
  );
  const matches = sort === "best" ? await refine(plan, query, pairs, found) : found;
  const total = checkAll
    ? { total: matches.length, estimated: false, counted: matches }
    : { total: counted.total, estimated: counted.estimated || index.hasFingerprints };
  return { plan, matches: matches.slice(0, count), ...total };
}
