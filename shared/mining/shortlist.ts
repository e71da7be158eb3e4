import type { SentenceModel } from "../ports/model.ts";
import { dot } from "../text/vector.ts";
import { termsOf } from "../text/words.ts";
import type { Proposal, TermLists } from "./proposal.ts";

export interface Neighbour {
  proposal: Proposal;
  worth: number;
}

const NEGATIVE_SHARE = 0.15;
/** The model finds everyday words less like a topic's terms than this. Above it, the pages know better. */
const ALIKE = 0.22;

/** Marks down the neighbours that the sentence model finds unlike the topic's terms of their sign. */
export async function weighByMeaning(
  model: SentenceModel,
  terms: TermLists,
  neighbours: Neighbour[],
): Promise<Neighbour[]> {
  const lists = [[...terms.defining, ...terms.positive], terms.negative].map((list) => list.join(", "));
  const [wanted, unwanted, ...vectors] = await model.embed([
    ...lists,
    ...neighbours.map(({ proposal }) => proposal.term),
  ]);
  return neighbours.map(({ proposal, worth }, at) => {
    const likeness = dot(vectors[at]!, (proposal.list === "negative" ? unwanted : wanted)!);
    return { proposal, worth: worth * Math.min(1, Math.max(0, likeness) / ALIKE) };
  });
}

/** The best, less the phrases that hold a better term: they would find no page that it misses. */
export function shortlist(neighbours: Neighbour[], limit: number): Proposal[] {
  const ranked = neighbours.toSorted((a, b) => b.worth - a.worth).map(({ proposal }) => proposal);
  const stems = ranked.map(({ term }) => ` ${termsOf(term).join(" ")} `);
  const distinct = ranked.filter((_, at) => stems.findIndex((other) => stems[at]!.includes(other)) === at);
  const negative = distinct.filter(({ list }) => list === "negative").slice(0, Math.floor(limit * NEGATIVE_SHARE));
  return [...distinct.filter(({ list }) => list !== "negative").slice(0, limit - negative.length), ...negative];
}
