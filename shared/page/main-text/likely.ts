import type { PageType } from "../page.ts";
import { candidatesOf, featuresOf } from "./features.ts";
import type { Measures } from "./measures.ts";
import { headlineOf } from "./story.ts";
import { addTree, columnsOf, probability } from "./trees.ts";
import model from "./weights.json" with { type: "json" };

const ROUNDS = 4;

/** Keeping what is likelier than half the best F1 reaches that F1 (Lipton et al. 2014), which a few rounds find. */
function thresholdOf(chances: Float32Array, lengths: Float32Array): number {
  const expected = chances.reduce((sum, chance, row) => sum + chance * lengths[row]!, 0);
  let threshold = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let [right, kept] = [0, 0];
    for (let row = 0; row < chances.length; row++) {
      if (chances[row]! <= threshold) continue;
      right += chances[row]! * lengths[row]!;
      kept += lengths[row]!;
    }
    threshold = right / (kept + expected);
  }
  return threshold;
}

/** Says which blocks the trained trees take for content: a thread's posts, a listing's entries, a product's details. */
export function likelyContentIn(page: Measures, type: PageType, title: string): (at: number) => boolean {
  const candidates = candidatesOf(page, type);
  const columns = columnsOf(featuresOf(page, candidates, type, title), candidates);
  const odds = new Float32Array(candidates.length);
  for (const tree of model.trees) addTree(odds, tree, columns);
  const chances = odds.map(probability);
  const threshold = thresholdOf(chances, columns("length"));
  const kept = new Set(candidates.filter((_, row) => chances[row]! > threshold));
  const headline = headlineOf(page, title);
  return (at) => at === headline || kept.has(at);
}
