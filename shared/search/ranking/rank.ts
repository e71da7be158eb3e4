import { sizeOf } from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Query } from "../query/query.ts";
import { withRepeatsAlike } from "../query/repeats.ts";
import { best, everyMatch } from "./best.ts";
import { addCitations, citedBy } from "./citations.ts";
import { diversify, FIRST_PAGE, outsiders } from "./diversity.ts";
import { firstDifferent, withoutDuplicates } from "./duplicates.ts";
import { addFeedback } from "./feedback.ts";
import type { Test } from "./filters.ts";
import {
  closeOnes,
  isIntelligible,
  type Meaning,
  meaningOf,
  meaningScorer,
  neighboursOf,
  readsAsSentence,
} from "./meaning.ts";
import { addNearness, type Pair, pairsOf } from "./nearness.ts";
import { newest } from "./newest.ts";
import { addPassages, bestPassage, namedMatches, type Structure, structureOf } from "./passages.ts";
import { hasEveryKeyword, isMatch, type Plan, planOf, scoreOf } from "./plan.ts";
import { addPreferences, type Preference, preferencesOf, preferredMatches } from "./preferences.ts";
import { bestFirst, type Match, matchOf } from "./top.ts";
import { countMatches, type Total } from "./total.ts";

export interface Ranking extends Total {
  plan: Plan;
  /** The first so many. They are the same however many are asked for, which is what keeps paging stable. */
  matches: Match[];
  /** How many near-duplicates were left out among the matches that were looked at. */
  omitted: number;
  /** All the documents that `total` counts. */
  every(): Iterable<number>;
  /** The number of its best passage. */
  passageOf(match: Match): number;
}

/** What a second look needs beside the plan. It is all fetched at once. */
interface Evidence {
  pairs: Pair[];
  structure?: Structure;
  meaning?: Meaning;
  preferences: Preference[];
}

/** So many matches get a second look. A hundred ranked no better. */
const LEADING = 30;
/** Up to this many matches, all are checked for near-duplicates, so that the total is exact. */
const MOST_CHECKED = 200;

async function evidenceFor(index: Snapshot, query: Query, isScored: boolean): Promise<Evidence> {
  const [pairs, structure, meaning, preferences] = await Promise.all([
    isScored ? pairsOf(index, query) : [],
    structureOf(index, query),
    isScored && readsAsSentence(query) ? meaningOf(index, query) : undefined,
    isScored ? preferencesOf(index, query) : [],
  ]);
  return { pairs, structure, meaning, preferences };
}

/** Keywords are read for their meaning only when no page has them all. */
async function meaningFor(
  plan: Plan,
  query: Query,
  { meaning, structure }: Evidence,
  first?: Match,
): Promise<Meaning | undefined> {
  const isSettled = first && (plan.lift === 0 || hasEveryKeyword(plan, first.document));
  const isWanted = readsAsSentence(query)
    ? meaning
    : plan.index.model && !isSettled && !(structure && sizeOf(structure.named.postings));
  return isWanted && (await isIntelligible(plan, query)) ? (meaning ?? meaningOf(plan.index, query)) : undefined;
}

/** The leading matches, and those that their site, a name, a link or their meaning may bring forward, scored in full. */
async function secondLook(plan: Plan, query: Query, evidence: Evidence, found: Match[]): Promise<Match[]> {
  const { index } = plan;
  const { pairs, structure, preferences } = evidence;
  const scored = (known: Match[], matches: Match[]): Match[] => {
    const added = distinct(plan, [...known, ...matches]).slice(known.length);
    addNearness(plan, pairs, added);
    if (structure) addPassages(plan, structure, added);
    return added;
  };
  const byWords = (document: number): Match => matchOf(document, scoreOf(plan, document));
  const leading = found.slice(0, LEADING);
  const meaning = await meaningFor(plan, query, evidence, found[0]);
  const neighbours = meaning ? neighboursOf(plan, meaning) : [];
  const others = [
    ...(found.length > LEADING ? outsiders(plan, leading) : []),
    ...(structure ? namedMatches(plan, structure) : []),
    ...closeOnes(plan, query, neighbours).map(byWords),
  ];
  // Of two near-duplicates, the preferred one is kept.
  const candidates = scored([], [...preferredMatches(plan, preferences, leading), ...leading, ...others]);
  const addMeaning = meaning ? await meaningScorer(plan, meaning, neighbours, candidates) : () => {};
  candidates.forEach(addMeaning);
  if (index.hasLinks && readsAsSentence(query)) {
    const cited = await citedBy(plan, candidates.sort(bestFirst(index)));
    const added = scored(candidates, [...cited.keys()].map(byWords));
    added.forEach(addMeaning);
    candidates.push(...added);
    addCitations(cited, candidates);
  }
  // A question to a manual has one answer, and pages that resemble the best only crowd it out.
  const isSurvey = query.style === "prose" && (!structure || query.filters.unlike !== undefined);
  if (isSurvey) await addFeedback(index, candidates.sort(bestFirst(index)).slice(0, LEADING));
  addPreferences(plan, preferences, candidates);
  return candidates.sort(bestFirst(index));
}

/** Keeps the first match of each document, and of each set of near-duplicates. */
function distinct(plan: Plan, matches: Match[]): Match[] {
  const seen = new Set<number>();
  return withoutDuplicates(
    plan,
    matches.filter(({ document }) => !seen.has(document) && seen.add(document)),
  );
}

/** A second look only adds to scores, so the leading matches stay ahead of the rest. */
function joined(plan: Plan, candidates: Match[], found: Match[]): Match[] {
  const { index } = plan;
  const all =
    candidates.length === Math.min(found.length, LEADING)
      ? [...candidates, ...found.slice(LEADING)]
      : distinct(plan, [...candidates, ...found]).sort(bestFirst(index));
  return diversify(plan, all, candidates);
}

/** Counts the matches by words, and those that were found by a name or by meaning alone. */
function tally(plan: Plan, byWords: Total, candidates: Match[]): Total & Pick<Ranking, "every"> {
  const others = candidates.map(({ document }) => document).filter((document) => !isMatch(plan, document));
  return {
    total: byWords.total + others.length,
    estimated: byWords.estimated || plan.omitsDuplicates,
    every: () => (others.length > 0 ? [...everyMatch(plan), ...others] : everyMatch(plan)),
  };
}

/** `tests` are filters beside the query's own. */
export async function rank(
  index: Snapshot,
  asked: Query,
  sort: "best" | "newest",
  count: number,
  tests: Test[] = [],
): Promise<Ranking> {
  const query = withRepeatsAlike(asked, index.mainLanguage);
  const isScored = sort === "best";
  const [plan, evidence] = await Promise.all([planOf(index, query), evidenceFor(index, query, isScored)]);
  plan.tests.push(...tests);
  const counted = countMatches(plan);
  const checkAll = plan.omitsDuplicates && counted.total <= MOST_CHECKED;
  const depth = Math.max(Math.max(count, LEADING) + FIRST_PAGE, checkAll ? counted.total : 0);
  const { found, omitted } = firstDifferent(plan, depth, (most) =>
    isScored ? best(plan, most) : newest(plan, everyMatch(plan), most),
  );
  const candidates = isScored ? await secondLook(plan, query, evidence, found) : [];
  const all = isScored ? joined(plan, candidates, found) : found;
  const { total, estimated, every } = checkAll
    ? { total: all.length, estimated: false, every: () => all.map(({ document }) => document) }
    : tally(plan, counted, candidates);
  const passageOf = ({ document, passage }: Match): number =>
    (passage ?? (evidence.structure && bestPassage(plan, evidence.structure, document)))?.number ?? 0;
  return { plan, matches: all.slice(0, count), total, estimated, omitted, every, passageOf };
}
