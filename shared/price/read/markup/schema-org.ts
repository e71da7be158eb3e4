import { currenciesOf } from "../../../text/currency.ts";
import { type Fields, isObject } from "../../../watch/read/json.ts";
import { amountOf, availabilityOf, listOf, type StructuredOffer, textOf } from "./offer.ts";
import { currentAmounts, payablePrice } from "./price-specification.ts";

const PRODUCT = /(Product(Group|Model)?|Book|Vehicle|Car|SoftwareApplication|VideoGame|Offer)$/i;
/** Properties that lead to other products than the page's own. */
const ELSEWHERE =
  /^(isRelatedTo|isSimilarTo|isAccessoryOrSparePartFor|isConsumableFor|itemListElement|review|itemReviewed)$/;
const MAX_DEPTH = 8;
const MAX_OFFERS = 500;

/** JSON as shops write it: with a trailing semicolon or comma, raw line breaks in strings, or a CDATA wrapper. */
export function parseLooseJson(text: string): unknown {
  const start = text.search(/\{|\[\s*\{/);
  const end = text.lastIndexOf("}") + 1;
  const json = text.slice(start, end) + (text[start] === "[" ? "]" : "");
  for (const repair of [false, true]) {
    try {
      return JSON.parse(repair ? json.replace(/\s+/g, " ").replace(/, ?(?=[}\]])|\\(?=[^"\\/bfnrtu])/g, "") : json);
    } catch {}
  }
  return undefined;
}

const gtinOf = (node: Fields): string | undefined =>
  /^(?!0+$)\d{8,14}$/.exec(
    textOf(node.gtin13 ?? node.gtin ?? node.gtin12 ?? node.gtin14 ?? node.gtin8 ?? node.isbn) ?? "",
  )?.[0];

const idsOf = (node: Fields): string[] =>
  [node.url, node["@id"], node.sku, node.mpn, node.productID, gtinOf(node)].flatMap((id) => textOf(id) ?? []);

function offerOf(offer: Fields, product: StructuredOffer): StructuredOffer {
  const price = payablePrice(offer);
  const item = listOf(offer.itemOffered).find(isObject) ?? {};
  return {
    source: product.source,
    amount: price?.amount ?? amountOf(offer.lowPrice),
    currency: currenciesOf(price?.currency ?? textOf(offer.priceCurrency) ?? "")[0] ?? product.currency,
    byMark: price?.byMark,
    restricted: price?.kind === "restricted" || price?.kind === "reference",
    regular: price?.kind === "regular",
    passedOver: currentAmounts(offer).filter((amount) => amount !== price?.amount),
    availability: availabilityOf(offer.availability) ?? product.availability,
    name: product.name ?? textOf(item.name),
    gtin: gtinOf(offer) ?? gtinOf(item) ?? product.gtin,
    ids: [...idsOf(offer), ...idsOf(item), ...product.ids],
    used: /used|refurbished|damaged/i.test(textOf(offer.itemCondition) ?? "") || product.used,
  };
}

function* offersOf(node: Fields, parent: StructuredOffer, depth: number): Generator<StructuredOffer> {
  const own = offerOf(node, { ...parent, name: parent.name ?? textOf(node.name) });
  const inner = [...listOf(node.offers ?? node.Offers), ...listOf(node.hasVariant)].filter(isObject);
  let priced = false;
  for (const child of depth < MAX_DEPTH ? inner : []) {
    for (const offer of offersOf(child, own, depth + 1)) {
      priced ||= offer.amount !== undefined;
      yield offer;
    }
  }
  if (inner.length === 0 || (!priced && own.amount)) yield own;
}

/** The offers of every product in schema.org data, through `@graph`, `ProductGroup` and `AggregateOffer`. */
export function schemaOffers(data: unknown, source: StructuredOffer["source"]): StructuredOffer[] {
  const offers: StructuredOffer[] = [];
  const visit = (value: unknown, depth: number): void => {
    if (!isObject(value) || depth > MAX_DEPTH || offers.length >= MAX_OFFERS) return;
    const product = listOf(value["@type"]).some((type) => PRODUCT.test(String(type).trim()));
    const found = product || value.offers ? [...offersOf(value, { source, ids: [] }, 0)] : [];
    offers.push(...found.slice(0, MAX_OFFERS));
    if (found.some(({ amount }) => amount)) return;
    for (const [name, inner] of Object.entries(value))
      if (!ELSEWHERE.test(name) && name !== "offers") visit(inner, depth + 1);
  };
  visit(data, 0);
  return offers.filter(({ amount, availability, gtin, currency }) => amount ?? availability ?? gtin ?? currency);
}
