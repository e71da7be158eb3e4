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

/** For a page that has a vector. `npm run fit-links` prints these and the next. */
export const PAGE_WEIGHTS_WITH_MEANING = {
  bias: -1.23,
  closeness: 1.04,
  contrast: 1.99,
  similarity: 0.13,
  classOverlap: 1.05,
  covered: 0.42,
  negative: -1.5,
  likeExamples: 10.69,
  likeTopic: 2.31,
  cohesion: -9.72,
};

/** For a link whose anchor has a vector. The signals overlap, so a weight can be negative only to offset another. */
export const LINK_WEIGHTS_WITH_MEANING = {
  bias: -2.9,
  name: -0.3,
  spelled: 0.9,
  around: 1.5,
  repeats: 0.1,
  inMenu: -0.4,
  parents: -0.65,
  gloss: 1.7,
  broader: 1.6,
  covered: 0.6,
  classOverlap: 0.8,
  unknown: 0.8,
  instance: -0.4,
  everyday: -0.5,
  classPayoff: 1,
  wordPayoff: 0.8,
  placePayoff: 1.5,
  support: 0.6,
  mentions: -0.45,
  siblings: 1.3,
  neighbours: 0.8,
  likeExamples: 1.8,
  likeTopic: 0.85,
  likeTitles: 4.3,
  likeHits: 6.4,
  likeMisses: -0.8,
  likeAll: -13,
};

/**
 * Where no seed is an example, the terms are all that the user has said, and they count for more. These were set by
 * hand, after simulated crawls of the Linux kernel's manual from its home page.
 */
export const PAGE_WEIGHTS_FROM_PORTAL = {
  bias: -4.5,
  closeness: 0,
  contrast: 1.6,
  similarity: 5.4,
  classOverlap: 0,
  covered: 0,
  negative: -1.5,
  likeExamples: 2,
  likeTopic: 2.2,
  cohesion: 0,
};
export const LINK_WEIGHTS_FROM_PORTAL = { bias: 1, byWords: 0.6, byMeaning: 0.55 };

/** Set by hand, to put a link whose anchor has no vector on the same scale. `byWords` is its log-odds by `LINK_WEIGHTS`. */
export const UNREAD_LINK_WEIGHTS = { bias: -0.6, byWords: 0.6 };

export type Signals<Weights> = Omit<Weights, "bias">;

export function logOdds<Weights extends { bias: number }>(weights: Weights, signals: Signals<Weights>): number {
  let sum = weights.bias;
  for (const signal of Object.keys(signals) as (keyof typeof signals)[]) {
    sum += (weights[signal] as number) * (signals[signal] as number);
  }
  return sum;
}

export const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

export const probability = <Weights extends { bias: number }>(weights: Weights, signals: Signals<Weights>): number =>
  logistic(logOdds(weights, signals));
