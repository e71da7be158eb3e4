import { holds, sizeOf } from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { type Clause, keyOf, type Query, soughtClauses } from "../query/query.ts";
import { type Test, testsOf } from "./filters.ts";
import { type Inlinks, inlinksOf, NO_INLINKS, sourcesOf } from "./links.ts";
import { clauseList, listOfAll } from "./lists.ts";
import { impactOf, type List, MAX_IMPACT, rarity } from "./scores.ts";

export interface Scorer {
  /** Absent for a query with no words. */
  clause?: Clause;
  list: List;
  /** A page that others call so counts as having the clause. */
  inlinks: Inlinks;
  /** How many pages have it. */
  size: number;
  weight: number;
}

/** A query with its lists at hand, so that the rest needs no store. */
export interface Plan {
  index: Snapshot;
  /** Their order does not depend on segments, and so neither does the rounding of a sum. */
  scorers: Scorer[];
  /** Every match is in the list of one of this many first scorers, and passes all the tests. */
  leaders: number;
  tests: Test[];
  /** What a page with every keyword gets on top: more than all else can add up to. 0 where that does not apply. */
  lift: number;
  /** Whether near-duplicates give one hit. */
  omitsDuplicates: boolean;
}

/** A word said twice counts for less than two words. */
const REPEAT_POWER = 0.7;

/** A second look cannot make a score more than this many times the most that the words can give. */
const SECOND_LOOK_ROOM = 15;

const areAlike = (a: Clause, b: Clause): boolean =>
  a.need === b.need && a.forms[0]!.phrase[0] === b.forms[0]!.phrase[0] && keyOf(a) === keyOf(b);

interface Repeated {
  clause: Clause;
  repeats: number;
}

function withRepeats(clauses: Clause[]): Repeated[] {
  const different: Repeated[] = [];
  for (const clause of clauses) {
    const earlier = different.find((other) => areAlike(other.clause, clause));
    if (earlier) earlier.repeats++;
    else different.push({ clause, repeats: 1 });
  }
  return different;
}

export function passes(tests: Test[], document: number): boolean {
  for (let i = 0; i < tests.length; i++) if (!tests[i]!(document)) return false;
  return true;
}

export const scorerOf = ({ scorers }: Plan, clause: Clause): Scorer =>
  scorers.find((scorer) => scorer.clause === clause) ?? scorers.find((scorer) => areAlike(scorer.clause!, clause))!;

const ORDER: Record<Clause["need"], number> = { required: 0, wanted: 1, minor: 2, excluded: 3 };

export async function planOf(index: Snapshot, { clauses, style, filters, keepsDuplicates }: Query): Promise<Plan> {
  const scorerFor = async ({ clause, repeats }: Repeated): Promise<Required<Scorer>> => {
    const reading = clauseList(index, clause);
    const [list, inlinks] = await Promise.all([reading, inlinksOf(index, clause, reading)]);
    const size = sizeOf(list) + inlinks.lacking;
    return { clause, list, inlinks, size, weight: rarity(size, index.size) * repeats ** REPEAT_POWER };
  };
  const [tests, ...all] = await Promise.all([testsOf(index, filters), ...withRepeats(clauses).map(scorerFor)]);
  all.sort((a, b) => ORDER[a.clause.need] - ORDER[b.clause.need] || a.size - b.size);
  const scorers: Scorer[] = [];
  for (const scorer of all) {
    const { clause, list } = scorer;
    if (clause.need === "excluded") tests.push((document) => !holds(list, document));
    else if (scorers.push(scorer) > 1 && clause.need === "required") tests.push((document) => holds(list, document));
  }
  if (soughtClauses(clauses).length === 0)
    scorers.push({ list: await listOfAll(index), inlinks: NO_INLINKS, size: index.size, weight: 1 });
  const leaders =
    scorers[0]!.clause?.need === "wanted" ? all.filter(({ clause }) => clause.need === "wanted").length : 1;
  const weights = scorers.reduce((sum, { weight }) => sum + weight, 0);
  const lift =
    style === "keywords" && scorers.length > 1 ? SECOND_LOOK_ROOM * MAX_IMPACT * (weights + scorers.length) : 0;
  return { index, scorers, leaders, tests, lift, omitsDuplicates: index.hasFingerprints && !keepsDuplicates };
}

export const hasClause = ({ list, inlinks }: Scorer, document: number): boolean =>
  holds(list, document) || sourcesOf(inlinks, document) > 0;

export const hasEveryKeyword = ({ scorers, lift }: Plan, document: number): boolean =>
  lift > 0 && scorers.every((scorer) => hasClause(scorer, document));

const isLedByRequired = ({ scorers }: Plan): boolean => scorers[0]!.clause?.need === "required";

export const isUnfiltered = (plan: Plan): boolean => plan.tests.length === 0 && !isLedByRequired(plan);

/** Whether the query's phrases, minus words and filters allow a page, which need have none of its other words. */
export const admits = (plan: Plan, document: number): boolean =>
  (!isLedByRequired(plan) || holds(plan.scorers[0]!.list, document)) && passes(plan.tests, document);

/** For a page that it `admits`. */
export const isMatch = ({ scorers, leaders }: Plan, document: number): boolean =>
  scorers.some((scorer, at) => at < leaders && hasClause(scorer, document));

export const unlifted = ({ lift }: Plan, score: number): number => (score > lift ? score - lift : score);

/** What a word adds to a document's score. */
export const pointsOf = ({ index }: Plan, { list, inlinks, weight }: Scorer, document: number): number =>
  weight * impactOf(index, list, document, sourcesOf(inlinks, document));

/** What `best` gives the document. */
export function scoreOf(plan: Plan, document: number): number {
  let words = 0;
  for (const scorer of plan.scorers) words += pointsOf(plan, scorer, document);
  return hasEveryKeyword(plan, document) ? words + plan.lift : words;
}
