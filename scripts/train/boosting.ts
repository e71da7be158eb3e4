import { addTree, LEAF_UNIT, probability, type Tree } from "../../shared/page/main-text/trees.ts";
import { seededRandom } from "./random.ts";

export interface Examples {
  columns: Map<string, Float32Array>;
  /** From 0 to 1. */
  labels: Float32Array;
  weights: Float32Array;
}

export interface Settings {
  trees: number;
  depth: number;
  rate: number;
  ridge: number;
  featureShare: number;
  /** A row's chance of being in a tree's sample, for each unit of its weight. */
  sampling: number;
}

const BINS = 16;

interface Binned {
  name: string;
  thresholds: number[];
  bins: Uint8Array;
}

function binned(name: string, column: Float32Array, sample: number[]): Binned {
  const values = Float32Array.from(sample, (row) => column[row]!).sort();
  // Most hints are absent from most blocks, so the quantiles are those of the rest.
  const rest = values.filter((value) => value > values[0]!);
  const quantiles = Array.from(
    { length: BINS - 2 },
    (_, at) => rest[Math.floor(((at + 1) * rest.length) / (BINS - 1))] ?? 0,
  );
  const thresholds = [...new Set([values[0]!, ...quantiles].map((it) => Number(it.toPrecision(2))))].sort(
    (a, b) => a - b,
  );
  const bins = new Uint8Array(column.length);
  for (let row = 0; row < bins.length; row++) while (column[row]! > (thresholds[bins[row]!] ?? Infinity)) bins[row]!++;
  return { name, thresholds, bins };
}

/** The rows that one tree is grown on: the slope and curvature of each one's loss, and the leaf that it has reached. */
interface Sample {
  rows: number[];
  slopes: number[];
  curvatures: number[];
  reached: Uint8Array;
}

function bestSplit(feature: Binned, { rows, slopes, curvatures, reached }: Sample, leaves: number, ridge: number) {
  const gainOf = (slope: number, curvature: number): number => slope ** 2 / (curvature + ridge);
  const [slope, curvature] = [new Float64Array(leaves * BINS), new Float64Array(leaves * BINS)];
  for (let at = 0; at < rows.length; at++) {
    const cell = reached[at]! * BINS + feature.bins[rows[at]!]!;
    slope[cell]! += slopes[at]!;
    curvature[cell]! += curvatures[at]!;
  }
  for (let cell = 0; cell < slope.length; cell++) {
    if (cell % BINS === 0) continue;
    slope[cell]! += slope[cell - 1]!;
    curvature[cell]! += curvature[cell - 1]!;
  }
  const gains = feature.thresholds.map((_, bin) => {
    let gain = 0;
    for (let leaf = 0; leaf < leaves; leaf++) {
      const [cut, last] = [leaf * BINS + bin, leaf * BINS + BINS - 1];
      gain +=
        gainOf(slope[cut]!, curvature[cut]!) + gainOf(slope[last]! - slope[cut]!, curvature[last]! - curvature[cut]!);
    }
    return gain;
  });
  const gain = Math.max(...gains);
  return { feature, gain, bin: gains.indexOf(gain) };
}

function grow(features: Binned[], sample: Sample, random: () => number, settings: Settings): Tree {
  const { rows, slopes, curvatures, reached } = sample;
  const tree: Tree = { features: [], thresholds: [], leaves: [] };
  for (let level = 0; level < settings.depth; level++) {
    const splits = features
      .filter(() => random() < settings.featureShare)
      .map((it) => bestSplit(it, sample, 2 ** level, settings.ridge));
    const { feature, bin } = splits.reduce((best, split) => (split.gain > best.gain ? split : best));
    tree.features.push(feature.name);
    tree.thresholds.push(feature.thresholds[bin]!);
    for (let at = 0; at < rows.length; at++) reached[at] = reached[at]! * 2 + Number(feature.bins[rows[at]!]! > bin);
  }
  for (let leaf = 0; leaf < 2 ** settings.depth; leaf++) {
    const sum = (values: number[]): number =>
      values.reduce((all, it, at) => (reached[at] === leaf ? all + it : all), 0);
    tree.leaves.push(Math.round((-settings.rate * sum(slopes)) / (sum(curvatures) + settings.ridge) / LEAF_UNIT));
  }
  return tree;
}

/** Gradient boosting (Friedman 2001) on the logistic loss. Each tree sees a sample of the rows, drawn by weight. */
export function boost({ columns, labels, weights }: Examples, settings: Settings): Tree[] {
  const random = seededRandom();
  const chances = weights.map((weight) => Math.min(1, weight * settings.sampling));
  const all = [...labels.keys()];
  const draw = (): number[] => all.filter((row) => random() < chances[row]!);
  const typical = draw();
  const features = [...columns].map(([name, column]) => binned(name, column, typical));
  const odds = new Float32Array(labels.length);
  return Array.from({ length: settings.trees }, () => {
    const sample: Sample = { rows: draw(), slopes: [], curvatures: [], reached: new Uint8Array(labels.length) };
    for (const row of sample.rows) {
      const [guess, weight] = [probability(odds[row]!), weights[row]! / chances[row]!];
      sample.slopes.push(weight * (guess - labels[row]!));
      sample.curvatures.push(weight * guess * (1 - guess));
    }
    const tree = grow(features, sample, random, settings);
    addTree(odds, tree, (name) => columns.get(name)!);
    return tree;
  });
}
