// Log-odds, from logistic regressions on simulated crawls, then rounded. docs/focus.md has the method.

/** The signals of a fetched page. `negative` was set by hand, since the simulated topics have no such terms. */
export const PAGE_WEIGHTS = {
  bias: -0.6,
  closeness: 2.8,
  contrast: 3,
  similarity: 0.7,
  classOverlap: 1,
  covered: 0.9,
  negative: -1.5,
};

/**
 * The signals of a waiting link. The simulated pages have no menus, folders or headlines, so `inMenu`, `placePayoff`
 * and `name` were set by hand. `parents` and `around` are above their fit, which harvested more.
 */
export const LINK_WEIGHTS = {
  bias: -6,
  name: 1,
  spelled: 1.7,
  around: 2.4,
  repeats: 0.7,
  inMenu: -1.5,
  parents: 2.8,
  gloss: 4.1,
  broader: 4.6,
  covered: 1.2,
  classOverlap: 2.5,
  unknown: 1.7,
  instance: -0.8,
  everyday: -0.7,
  classPayoff: 4.4,
  wordPayoff: 6,
  placePayoff: 3,
};

export function probability<Weights extends { bias: number }>(
  weights: Weights,
  signals: Omit<Weights, "bias">,
): number {
  let logOdds = weights.bias;
  for (const signal of Object.keys(signals) as (keyof typeof signals)[]) {
    logOdds += (weights[signal] as number) * (signals[signal] as number);
  }
  return 1 / (1 + Math.exp(-logOdds));
}
