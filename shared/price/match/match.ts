import { addTree, probability } from "../../page/main-text/trees.ts";
import { type Alignment, align, isAbsent, isShared, standsIn, unshared } from "./alignment.ts";
import { featuresOf } from "./features.ts";
import { differenceOf } from "./find-difference.ts";
import { isModel, isTyped, writtenOf } from "./name.ts";
import model from "./weights.json" with { type: "json" };

export interface Match {
  verdict: "same" | "doubtful" | "other";
  reason: string;
  /** The page's name speaks against the product, and does not merely fail to name it. */
  differs: boolean;
}

/** Chosen by cross-validation over the training pairs, for a precision of 0.95 on Abt-Buy. */
const SAME_FROM = 0.45;
/** Below this, a page is not worth a question. */
const DOUBTFUL_FROM = 0.05;

function chanceOf(names: Alignment): number {
  if ([...names.wanted, ...names.offered].every(isAbsent)) return 0;
  const features = featuresOf(names);
  const odds = new Float32Array(1);
  for (const tree of model.trees) addTree(odds, tree, (name) => Float32Array.of(features[name]!));
  return probability(odds[0]!);
}

/** Beside a model's code, shops leave out any word that describes it. Without one, each typed word counts. */
function lacksTypedTerm({ wanted, offered }: Alignment): boolean {
  if (wanted.some((term) => isModel(term) && !isAbsent(term) && term.text.length >= 3)) return false;
  // In a longer name too, if it ends in another word than the page's: earbuds for headphones.
  const givesWay = offered.some(
    (term, place) => isAbsent(term) && term.kind === "word" && standsIn(offered, place, wanted, wanted.length - 1),
  );
  const lacking = unshared(wanted).filter(isAbsent);
  return isTyped(wanted) ? lacking.length > 0 : isTyped(wanted.slice(1)) && givesWay && isAbsent(wanted.at(-1));
}

/** Shops leave out the brand before a name that needs none: one with a model's number, or coined like "iPad". */
export function holdsWholeName({ wanted, offered }: Alignment, name: string): boolean {
  const lacking = unshared(wanted);
  if (lacking.length === 0) return wanted.some(isShared);
  const startsAfterBrand = lacking.length === 1 && lacking[0] === wanted[0] && offered[0]?.text === wanted[1]?.text;
  const isDistinctive = wanted.slice(2, 4).some(isModel) || /^\S*\p{Ll}\p{Lu}/u.test(name);
  return startsAfterBrand && wanted[0]!.kind === "word" && isDistinctive;
}

/** Whether a page of this name sells the product. */
export function matchNames(product: string, name: string): Match {
  const names = align(product, name);
  const difference = differenceOf(names);
  if (difference?.isCertain) return { verdict: "other", reason: difference.reason, differs: true };
  const isWhole = holdsWholeName(names, name);
  const chance = isWhole ? 1 : chanceOf(names);
  const objection = {
    reason: difference?.reason ?? `another product: its name lacks "${writtenOf(unshared(names.wanted))}"`,
    differs: difference !== undefined || [names.wanted, names.offered].every((terms) => unshared(terms).some(isModel)),
  };
  if (chance < DOUBTFUL_FROM) return { verdict: "other", ...objection };
  if (difference || chance < SAME_FROM || (!isWhole && lacksTypedTerm(names)))
    return { verdict: "doubtful", ...objection, reason: `perhaps ${objection.reason}` };
  const reason = isWhole ? "its name holds all of the product's" : "the names are close, and nothing in them differs";
  return { verdict: "same", reason, differs: false };
}
