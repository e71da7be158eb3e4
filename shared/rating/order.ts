import type { Rating } from "./rater.ts";

/** In a file of its own, so that the command can merge batches without loading WordNet. */
export const bestFirst = (a: Rating, b: Rating): number =>
  Number(b.relevant) - Number(a.relevant) || b.rating - a.rating || b.senseMatch - a.senseMatch;
