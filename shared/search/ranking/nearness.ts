import { rowOf } from "../../index/document-number.ts";
import { type Occurrences, placesIn } from "../../index/positions.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { type Clause, contentClauses, type Query } from "../query/query.ts";
import { type Plan, scorerOf } from "./plan.ts";
import { saturated, topicBoost } from "./scores.ts";
import { occurrencesOf } from "./terms.ts";
import type { Match } from "./top.ts";

/**
 * Two words that keep standing together score `share` of the commoner one's weight again, that weight raised by
 * `rarity`. The pages of a site have most of their words in common, so there it is the pairs that tell them apart.
 */
const AMONG_RECORDS = { share: 0.6, rarity: 0 };
const AMONG_PAGES = { share: 2, rarity: 2.5 };
/** In words. */
const REACH = 8;
const MOST_PAIRS = 40;

interface Side {
  clause: Clause;
  term: string;
  occurrences: Occurrences;
}

/** Two clauses that follow each other in the query, by the words at which they meet. */
export type Pair = [left: Side, right: Side];

export function pairsOf(index: Snapshot, { clauses }: Query): Promise<Pair[]> {
  const side = async (clause: Clause, term: string): Promise<Side> => ({
    clause,
    term,
    occurrences: await occurrencesOf(index, term),
  });
  const words = contentClauses(clauses).slice(0, MOST_PAIRS + 1);
  return Promise.all(
    words.slice(1).map((right, at): Promise<Pair> => {
      const left = words[at]!;
      return Promise.all([side(left, left.forms[0]!.phrase.at(-1)!), side(right, right.forms[0]!.phrase[0]!)]);
    }),
  );
}

/** Counts 1 for each time that the words stand side by side in order, and less the further apart they are. */
function meetings([left, right]: Pair, document: number): number {
  const before = placesIn(left.occurrences, document);
  if (before.length === 0) return 0;
  const places = placesIn(right.occurrences, document);
  const end = places.length;
  let sum = 0;
  let from = 0;
  for (const place of before) {
    while (from < end && places[from]! + REACH <= place) from++;
    for (let other = from; other < end && places[other]! <= place + REACH; other++) {
      const distance = places[other]! > place ? places[other]! - place : place - places[other]! + 1;
      sum += 1 / (distance * distance);
    }
  }
  return sum;
}

/** Sim and Kwok's third factor. */
export function addNearness(plan: Plan, pairs: Pair[], matches: Match[]): void {
  const { share, rarity } = plan.index.hasStructure ? AMONG_PAGES : AMONG_RECORDS;
  for (const pair of pairs) {
    if (pair[0].term === pair[1].term) continue;
    const weight = share * (rarity + Math.min(...pair.map(({ clause }) => scorerOf(plan, clause).weight)));
    for (const match of matches) {
      const { length, staticRank } = plan.index.columnsOf(match.document);
      const row = rowOf(match.document);
      const together = saturated(meetings(pair, match.document), length[row]! / plan.index.meanLength);
      match.nearness += weight * together * topicBoost(staticRank[row]!);
    }
  }
  for (const match of matches) match.score += match.nearness;
}
