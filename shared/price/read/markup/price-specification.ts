import { type Fields, isObject } from "../../../watch/read/json.ts";
import { MEMBERS, SUBSCRIPTION } from "../wording.ts";
import { listOf, priceOf, type StructuredOffer, textOf } from "./offer.ts";

/** What a price in schema.org data is, from the one that a buyer most surely pays to those that not all can. */
const KINDS = ["sale", "plain", "regular", "untaxed", "restricted", "reference"] as const;
type PriceKind = (typeof KINDS)[number];

/** UN/CEFACT's codes for one, a piece and each, and the words. */
const ONE_PIECE = /^(c62|h87|ea|each|pcs?|piece|item|unit|stück|stk\.?|1)?$/i;

/** With a `valueReference`, the quantity is the pack's own and the price is for all of it. */
function isPerUnit(node: Fields): boolean {
  const quantity = listOf(node.referenceQuantity).find(isObject) ?? node;
  return !quantity.valueReference && !ONE_PIECE.test(textOf(quantity.unitCode ?? quantity.unitText) ?? "");
}

function kindOf(node: Fields): PriceKind {
  const type = [node.priceType, node["@type"], node.priceComponentType].map(textOf).join(" ");
  const label = /offer|spec/i.test(type) ? [node.name, node.category].map(textOf).join(" ") : "";
  const least = Number(textOf(listOf(node.eligibleQuantity).find(isObject)?.minValue));
  if (/list|strike|srp|advertised|invoice|delivery|payment|installment/i.test(type) || isPerUnit(node))
    return "reference";
  const isRecurring = /subscription/i.test(type) || node.billingDuration || SUBSCRIPTION.test(label);
  if (isRecurring || node.validForMemberTier || /member/i.test(type) || MEMBERS.test(label) || least > 1)
    return "restricted";
  if (/^false$/i.test(textOf(node.valueAddedTaxIncluded) ?? "")) return "untaxed";
  return /sale/i.test(type) ? "sale" : /regular/i.test(type) ? "regular" : "plain";
}

interface Price extends Pick<StructuredOffer, "byMark" | "currency"> {
  amount: string;
  kind: PriceKind;
}

function pricesOf(node: Fields): Price[] {
  const price = priceOf(node.price ?? node.Price);
  return price ? [{ ...price, currency: textOf(node.priceCurrency), kind: kindOf(node) }] : [];
}

/** Of an offer's own price and its specifications, the one that any buyer pays. */
export function payablePrice(offer: Fields): Price | undefined {
  const specified = listOf(offer.priceSpecification).filter(isObject).flatMap(pricesOf);
  // The offer's own price may repeat a list price or the like, and then yields to a plain one.
  const repeats = ({ amount }: Price): boolean =>
    specified.some((it) => Number(it.amount) === Number(amount) && it.kind !== "plain" && it.kind !== "sale");
  const own = pricesOf(offer).map(
    (price): Price => (price.kind === "plain" && repeats(price) ? { ...price, kind: "regular" } : price),
  );
  const [best] = [...own, ...specified].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  return best?.kind === "reference" ? own[0] : best;
}

/** Every price of an offer but those that it marks as former or list prices. */
export const currentAmounts = (offer: Fields): string[] =>
  [offer, ...listOf(offer.priceSpecification).filter(isObject)]
    .filter(({ priceType }) => !/list|strike|srp/i.test(textOf(priceType) ?? ""))
    .flatMap(pricesOf)
    .map(({ amount }) => amount);
