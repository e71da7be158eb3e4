import type { Features } from "./features.ts";

/** An oblivious decision tree: each level asks one question, and the answers are the bits of a leaf's index. */
export interface Tree {
  features: string[];
  thresholds: number[];
  /** Log odds, in `LEAF_UNIT`s. */
  leaves: number[];
}

export const LEAF_UNIT = 0.001;

/** A feature's value for each of the blocks. */
export type Columns = (feature: string) => Float32Array;

export function columnsOf(features: Features, blocks: number[]): Columns {
  const columns = new Map<string, Float32Array>();
  return (name) => {
    if (!columns.has(name)) columns.set(name, new Float32Array(blocks.map(features[name]!)));
    return columns.get(name)!;
  };
}

/** Adds a tree's verdict on each row to its log odds. */
export function addTree(odds: Float32Array, { features, thresholds, leaves }: Tree, columns: Columns): void {
  const reached = new Uint8Array(odds.length);
  for (let level = 0; level < features.length; level++) {
    const column = columns(features[level]!);
    const threshold = thresholds[level]!;
    for (let row = 0; row < odds.length; row++) reached[row] = (reached[row]! << 1) | +(column[row]! > threshold);
  }
  for (let row = 0; row < odds.length; row++) odds[row]! += leaves[reached[row]!]! * LEAF_UNIT;
}

export const probability = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
