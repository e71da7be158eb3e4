import type { Signs } from "./signs.ts";

export const LEARNT_TYPES = ["news", "docs", "company", "forum", "listing", "shop"] as const;

/** For each sign, what it adds to the log odds of each of `LEARNT_TYPES` against `other`. */
export type Weights = Record<string, number[]>;

/** The log odds of each type on a page that shows no sign. They are not learnt, since no labelled page is so bare. */
const PRIOR = -2;

export function logOddsOf(signs: Signs, weights: Weights): number[] {
  const odds = LEARNT_TYPES.map(() => PRIOR);
  for (const [sign, strength] of signs) {
    const row = weights[sign];
    if (row) for (let at = 0; at < odds.length; at++) odds[at]! += row[at]! * strength;
  }
  return odds;
}
