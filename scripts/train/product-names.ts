import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Tree } from "../../shared/page/main-text/trees.ts";
import { align } from "../../shared/price/match/alignment.ts";
import { featuresOf } from "../../shared/price/match/features.ts";
import { differenceOf } from "../../shared/price/match/find-difference.ts";
import { holdsWholeName } from "../../shared/price/match/match.ts";
import { boost, type Settings } from "./boosting.ts";
import { partOf, readJsonLines } from "./data.ts";

export interface NamePair {
  product: string;
  page: string;
  same: boolean;
}

export const NAME_SETS = ["abt-buy", "walmart-amazon"];

// Chosen by cross-validation over the training pairs.
const SETTINGS: Settings = { trees: 200, depth: 4, rate: 0.1, ridge: 2, featureShare: 0.25, sampling: 0.7 };
/** The typed names are few, and are what Vortal is mostly given. */
const TYPED_WEIGHT = 3;

export const namePairs = (dataFolder: string, set: string): NamePair[] =>
  readJsonLines(join(dataFolder, "product-names", `${set}.jsonl.gz`));

/** A quarter of the products, with all of their pairs, are never trained on. */
export const isHeldOut = ({ product }: NamePair): boolean => partOf(product, 4) === 0;

export function typedPairs(file: URL): NamePair[] {
  let product = "";
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line) => {
      if (/^[+-] /.test(line)) return { product, page: line.slice(2), same: line.startsWith("+") };
      product = line;
      return [];
    });
}

/** The trees judge only the pairs that the names do not settle by themselves, and so learn from those. */
export function trainMatcher(pairs: NamePair[]): Tree[] {
  const typed = typedPairs(new URL("typed-names.txt", import.meta.url));
  const rows = [...pairs, ...typed].flatMap((pair, at) => {
    const names = align(pair.product, pair.page);
    const weight = at < pairs.length ? 1 : TYPED_WEIGHT;
    return differenceOf(names) || holdsWholeName(names, pair.page)
      ? []
      : { features: featuresOf(names), label: Number(pair.same), weight };
  });
  const column = (name: string): Float32Array => Float32Array.from(rows, ({ features }) => features[name]!);
  const examples = {
    columns: new Map(Object.keys(rows[0]!.features).map((name) => [name, column(name)])),
    labels: Float32Array.from(rows, ({ label }) => label),
    weights: Float32Array.from(rows, ({ weight }) => weight),
  };
  return boost(examples, SETTINGS);
}
