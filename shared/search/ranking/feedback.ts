import type { Snapshot } from "../../index/snapshot.ts";
import { addTo, dot, openingOf, vectorsOf } from "../vectors.ts";
import type { Match } from "./top.ts";

// Each of these did about as well at half and at twice its value, on every collection of the evaluation.
const EXAMPLES = 5;
/** An example counts by its score against the best one's, to this power, so that a clear winner is not outvoted. */
const TRUST_POWER = 6;
const FEEDBACK_WEIGHT = 3;
/** An example is taken to be as like itself as a closely related page would be. */
const OWN_LIKENESS = 0.3;

/** Lifts the matches that resemble the best few, which finds those that say the same in other words. */
export async function addFeedback(index: Snapshot, ranked: Match[]): Promise<void> {
  if (ranked.length < 2) return;
  const documents = await Promise.all(ranked.map(({ document }) => index.stored(document)));
  const { vectors, terms } = vectorsOf(documents.map(openingOf));
  const top = ranked[0]!.score;
  const trust = ranked.slice(0, EXAMPLES).map(({ score }) => (score / top) ** TRUST_POWER);
  const allTrust = trust.reduce((sum, each) => sum + each);
  const ideal = new Float64Array(terms.length);
  for (const [at, each] of trust.entries()) addTo(ideal, vectors[at]!, each);
  ranked.forEach((match, at) => {
    const likeness = dot(ideal, vectors[at]!) - (trust[at] ?? 0) * (1 - OWN_LIKENESS);
    match.feedback = (FEEDBACK_WEIGHT * top * Math.max(likeness, 0)) / allTrust;
    match.score += match.feedback;
  });
}
