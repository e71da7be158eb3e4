import { ROUGHLY } from "../wording.ts";
import type { PriceCandidate } from "./candidates.ts";
import { LABEL_LENGTH, PRICE_BOX } from "./cues.ts";
import { namesOf } from "./elements.ts";

/** Two currencies side by side are as often a price and its conversion, in either order. */
const SHORTEST_LIST = 3;

const areSetAlike = ({ element: a }: PriceCandidate, { element: b }: PriceCandidate): boolean =>
  a.name === b.name && namesOf(a).split(" ")[0] === namesOf(b).split(" ")[0];

/** Runs of amounts that follow each other and look alike, each in another currency than the one before. */
function listsIn(candidates: PriceCandidate[]): PriceCandidate[][] {
  const runs: PriceCandidate[][] = [];
  for (const price of candidates) {
    const last = runs.at(-1)?.at(-1);
    const goesOn = last && price.sign && last.sign !== price.sign && price.start - last.end < PRICE_BOX;
    if (goesOn && areSetAlike(last, price)) runs.at(-1)!.push(price);
    else runs.push([price]);
  }
  return runs.filter((run) => new Set(run.flatMap(({ sign }) => sign ?? [])).size >= SHORTEST_LIST);
}

/** The amounts that only say what the price comes to in other currencies. */
export function findConversions(text: string, candidates: PriceCandidate[]): PriceCandidate[] {
  const isRough = ({ start, sign }: PriceCandidate): boolean =>
    ROUGHLY.test(text.slice(Math.max(0, start - LABEL_LENGTH), start)) && candidates.some((it) => it.sign !== sign);
  // In "$20 (18 €, £16)" the list opens with the price.
  const opensWithPrice = ([first, second]: PriceCandidate[]): boolean =>
    /[(≈~=]/.test(text.slice(first!.end, second!.start).split("\n")[0]!);
  const listed = listsIn(candidates).flatMap((list) => list.slice(Number(opensWithPrice(list))));
  return [...listed, ...candidates.filter(isRough)];
}
