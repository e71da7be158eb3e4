import { logOddsOf } from "./likeness.ts";

/** With few pages to go by, F1 is best at about this chance. It counts as this many pages. */
const USUAL = { chance: 0.27, pages: 30 };
/** F1 is best at a chance of up to half the F1 that can be had, and the best pages' chances foretell that. */
const OF_BEST = { pages: 30, share: 0.38, least: 0.2 };
/** The weights were fitted where the mean chance was this share of the best. A rarer topic has more near misses. */
const RARITY = { usual: 0.3, weight: 0.5 };

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The log-odds from which a page is worth keeping, given the chances of a sample. A clear topic can ask more. */
export function cutOffFor(chances: number[]): number {
  const usual = logOddsOf(USUAL.chance);
  if (chances.length === 0) return usual;
  const best = meanOf(chances.toSorted((a, b) => b - a).slice(0, OF_BEST.pages));
  const rarity = Math.max(0, Math.log((RARITY.usual * best) / meanOf(chances)));
  const own = logOddsOf(Math.max(OF_BEST.share * best, OF_BEST.least)) + RARITY.weight * rarity;
  return (chances.length * own + USUAL.pages * usual) / (chances.length + USUAL.pages);
}
