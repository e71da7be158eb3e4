import type { Document } from "../../page/document.ts";
import { select } from "../../page/select.ts";
import { resolveCurrency } from "../../text/currency.ts";
import { readPriceText } from "../../text/money.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import { amountOf } from "./markup/offer.ts";
import { descendantsOf, isStruck } from "./visible/elements.ts";
import { PageText } from "./visible/page-text.ts";

const LONGEST_PRICE_TEXT = 1000;

/** The offer with the price in the first element that the user's selector matches. With none there, it has no price. */
export function withSelectedPrice(document: Document, css: string, offer: ExtractedOffer): ExtractedOffer {
  const [element] = select(document, css);
  const text = element ? new PageText(element, new Set(descendantsOf(element).filter(isStruck))).text : "";
  const figure = readPriceText(text.slice(0, LONGEST_PRICE_TEXT), { joins: () => true });
  // The page as a whole has settled whether "1.299" has decimals.
  const settled = Object.values(figure?.byMark ?? {}).find(
    (it) => it === offer.amount || offer.otherAmounts.includes(it),
  );
  const amount = settled ?? figure?.amount ?? amountOf(element?.attribute("content") ?? element?.attribute("value"));
  if (!amount || Number(amount) === 0) {
    const doubt = `the selector ${css} matches ${element ? "no price" : "nothing"}`;
    return { ...offer, amount: null, currency: null, found: null, doubt };
  }
  const currency = figure?.sign ? resolveCurrency(figure.sign, [offer.currency ?? ""]) : offer.currency;
  return { ...offer, amount, currency: currency ?? null, found: `your selector ${css}`, doubt: null };
}
