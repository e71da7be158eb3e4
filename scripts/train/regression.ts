import type { PageType } from "../../shared/page/page.ts";
import type { Signs } from "../../shared/page/type/signs.ts";
import { LEARNT_TYPES, logOddsOf, type Weights } from "../../shared/page/type/softmax.ts";
import { seededRandom } from "./random.ts";

export interface TypedPage {
  signs: Signs;
  type: PageType;
  weight: number;
}

// Chosen by cross-validation over the training hosts.
export const SETTINGS = { passes: 150, rate: 0.05, decay: 0.01, dropout: 0.25 };

/**
 * Multinomial logistic regression, by stochastic gradient descent. Each pass hides some of a page's signs, so that a
 * plain page that shows only a few is still known.
 */
export function regress(pages: TypedPage[]): Weights {
  const random = seededRandom();
  const names = [...new Set(pages.flatMap(({ signs }) => [...signs.keys()]))].sort();
  const weights: Weights = Object.fromEntries(names.map((name) => [name, LEARNT_TYPES.map(() => 0)]));
  for (let pass = 0; pass < SETTINGS.passes; pass++) {
    const rate = SETTINGS.rate * (1 - pass / SETTINGS.passes);
    for (const _ of pages) {
      const { signs, type, weight } = pages[Math.floor(random() * pages.length)]!;
      const shown = new Map([...signs].filter(() => random() >= SETTINGS.dropout));
      const odds = logOddsOf(shown, weights).map(Math.exp);
      const total = odds.reduce((sum, it) => sum + it, 1);
      for (const [at, candidate] of LEARNT_TYPES.entries()) {
        const error = Number(candidate === type) - odds[at]! / total;
        for (const [name, strength] of shown) weights[name]![at]! += rate * weight * error * strength;
      }
    }
    for (const name of names)
      weights[name] = weights[name]!.map((it) => it * (1 - (SETTINGS.decay * rate) / SETTINGS.rate));
  }
  for (const name of names) weights[name] = weights[name]!.map((it) => Number(it.toFixed(2)));
  return weights;
}
