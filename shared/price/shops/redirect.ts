import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { contradiction, isNumber, missingWords, omission, type Product, wordsOf } from "./identity.ts";

/** A name of this many words tells one product from the rest of its kind, as a number does. */
const SPECIFIC_WORDS = 3;

/** Whether two addresses name one page: on another scheme or host, in a language's folder, or with tracking added. */
export function namesSamePage(from: string, to: string): boolean {
  const [a, b] = [new URL(from), new URL(to)];
  const [before = [], after = []] = [a, b].map(({ pathname }) =>
    pathname
      .toLowerCase()
      .replace(/\.html?$/, "")
      .split("/")
      .filter(Boolean),
  );
  const keepsPath = before.every((part, at) => part === after[after.length - before.length + at]);
  const keepsQuery = [...a.searchParams].every(([name, value]) => b.searchParams.get(name) === value);
  return keepsPath && keepsQuery && (before.length > 0 || after.length === 0);
}

/**
 * Whether the page to which a shop's address now leads sells the same product. `lastName` is what the shop called it
 * before. Shops reword names, but a word that gives way to another often makes another product.
 */
export function isSameProduct(wanted: Product, lastName: string | undefined, offer: ExtractedOffer): boolean {
  if (wanted.gtin && offer.gtin) return !contradiction(wanted, offer);
  if (lastName === undefined) return !omission(wanted, offer);
  const name = offer.name ?? "";
  const [lost, gained] = [missingWords(lastName, name), missingWords(name, lastName)];
  if (lost.length + gained.length === 0) return true;
  if (contradiction({ product: lastName }, { ...offer, used: false })) return false;
  if (lost.length === 0) return true;
  if (gained.length === 0) return !omission(wanted, offer);
  const unknown = missingWords(wanted.product, lastName);
  const agreed = wordsOf(wanted.product).filter((word) => !unknown.includes(word));
  return (agreed.length >= SPECIFIC_WORDS || agreed.some(isNumber)) && !agreed.some((word) => lost.includes(word));
}
