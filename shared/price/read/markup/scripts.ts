import { currenciesOf } from "../../../text/currency.ts";
import { type Fields, isObject } from "../../../watch/read/json.ts";
import { likeness } from "../names.ts";
import { amountOf, availabilityOf, listOf, type StructuredOffer, textOf } from "./offer.ts";
import { parseLooseJson } from "./schema-org.ts";

/** In the order of how surely each is what a buyer pays. */
const PRICE_KEYS = [
  "salePrice",
  "sale_price",
  "currentPrice",
  "current_price",
  "finalPrice",
  "final_price",
  "sellingPrice",
  "price",
  "current",
  "value",
  "amount",
];
const OWN_PRICE_KEYS = PRICE_KEYS.slice(0, -3);
const MENTION = /[pP]rice\\?["']?\s?:\s?\[?\\?["']?\$?(\d{1,9}(?:\.\d+)?)/g;
const CURRENCY = /[cC]urrency(?:_?[cC]ode)?\\?["']?\s?[:=]\s?(?:\{"active":)?\\?["']([A-Z]{3})\b/;
const MAX_MENTIONS = 300;
const MAX_VARIANTS = 500;
const MAX_DEPTH = 14;

/** The amounts that a page's scripts call a price, for whichever product. */
export function mentionedPrices(scripts: string[]): Set<number> {
  const amounts = new Set<number>();
  for (const script of scripts) {
    for (const [, amount] of script.matchAll(MENTION))
      if (amounts.add(Number(amount)).size > MAX_MENTIONS) return amounts;
  }
  return amounts;
}

export function mentionedCurrency(scripts: string[]): string | undefined {
  for (const script of scripts) {
    const code = CURRENCY.exec(script)?.[1];
    if (code) return currenciesOf(code)[0];
  }
  return undefined;
}

function priceIn(node: Fields, keys: string[], depth = 0): Pick<StructuredOffer, "amount" | "currency"> | undefined {
  const currency = currenciesOf(textOf(node.currency ?? node.currencyCode ?? node.priceCurrency) ?? "")[0];
  if (typeof node.centAmount === "number") return { amount: (node.centAmount / 100).toFixed(2), currency };
  for (const key of keys) {
    const value = node[key];
    const inner = isObject(value) && depth < 2 ? priceIn(value, PRICE_KEYS, depth + 1) : undefined;
    const amount = inner?.amount ?? (isObject(value) ? undefined : amountOf(value));
    // State that has a "compare_at_price" counts in cents wherever it uses numbers.
    const cents = typeof value === "number" && "compare_at_price" in node;
    if (amount) return { amount: cents ? (value / 100).toFixed(2) : amount, currency: inner?.currency ?? currency };
  }
  return undefined;
}

function offerOf(node: Fields, name: string): StructuredOffer {
  return {
    source: "embedded",
    name,
    ...priceIn(node, [...OWN_PRICE_KEYS, "prices", "pricing"]),
    availability: availabilityOf(node.availability ?? node.available ?? node.inStock ?? node.in_stock),
    ids: [node.id, node.sku].flatMap((id) => textOf(id) ?? []),
  };
}

/** The offers, in the state that a page hands to its scripts, of the product that the page is named after. */
export function scriptOffers(scripts: string[], titles: string[]): StructuredOffer[] {
  let best: { fit: number; offers: StructuredOffer[] } = { fit: 0.6, offers: [] };
  const visit = (node: unknown, depth: number): void => {
    if (!isObject(node) || depth > MAX_DEPTH) return;
    const name = node.name ?? node.title ?? node.productName;
    if (typeof name === "string" && name.length < 300) {
      const variants = listOf(node.variants)
        .slice(0, MAX_VARIANTS)
        .filter(isObject)
        .map((variant) => offerOf(variant, name));
      const offers = (variants.some(({ amount }) => amount) ? variants : [offerOf(node, name)]).filter(
        ({ amount }) => amount,
      );
      const fit = offers.length > 0 ? likeness(name, titles) : 0;
      if (fit > best.fit) best = { fit, offers };
    }
    for (const key in node) visit(node[key], depth + 1);
  };
  for (const script of scripts) {
    if (/^[^{]{0,200}\{\s*"/.test(script) && /[pP]rice"/.test(script)) visit(parseLooseJson(script), 0);
  }
  return best.offers;
}
