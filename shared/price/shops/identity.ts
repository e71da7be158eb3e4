import { align, isShared, unshared } from "../match/alignment.ts";
import { condition, differenceOf } from "../match/find-difference.ts";
import { type Match, matchNames } from "../match/match.ts";
import { isModel, termsOf } from "../match/name.ts";
import { USED } from "../match/vocabulary.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";

export interface Product {
  product: string;
  gtin?: string;
}

type Named = Pick<ExtractedOffer, "name" | "gtin" | "used">;

/** A name of this many words tells one product from the rest of its kind, as a number does. */
const SPECIFIC_WORDS = 3;

const other = (reason: string): Match => ({ verdict: "other", reason, differs: true });

const sameGtin = (a: string, b: string): boolean => a.padStart(14, "0") === b.padStart(14, "0");

/** Whether a page sells the product. A barcode decides, though it cannot tell a new one from a used one or a review. */
export function matchOffer({ product, gtin }: Product, offer: Named): Match {
  const name = offer.name ?? "";
  if (offer.used && !termsOf(product).some(({ text }) => USED.has(text))) return other("a used or refurbished one");
  if (!gtin || !offer.gtin) return matchNames(product, name);
  if (!sameGtin(gtin, offer.gtin)) return other(`another product, with GTIN ${offer.gtin}`);
  const unfit = condition(align(product, name));
  return unfit ? other(unfit.reason) : { verdict: "same", reason: "it has the product's barcode", differs: false };
}

/**
 * Whether a shop's page still sells what it did when it was called `lastName`. Shops reword names, but a word that
 * gives way to another often makes another product.
 */
export function isStillSame(wanted: Product, lastName: string, offer: Named): boolean {
  if (wanted.gtin && offer.gtin) return sameGtin(wanted.gtin, offer.gtin);
  const names = align(lastName, offer.name ?? "");
  const [lost, gained] = [unshared(names.wanted), unshared(names.offered)];
  if (differenceOf(names)) return false;
  if (lost.length === 0) return true;
  if (gained.length === 0) return matchNames(wanted.product, offer.name ?? "").verdict === "same";
  const agreed = align(wanted.product, lastName).wanted.filter(isShared);
  const isSpecific = agreed.length >= SPECIFIC_WORDS || agreed.some(isModel);
  return isSpecific && !agreed.some(({ text }) => lost.some((term) => term.text === text));
}

/** Whether the user now names another product, and has not just reworded the one before. */
export function isOtherProduct(before: string, after: string): boolean {
  const matches = [matchNames(before, after), matchNames(after, before)];
  return matches.some(({ differs }) => differs) || matches.every(({ verdict }) => verdict === "other");
}
