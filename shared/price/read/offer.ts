import type { Document, RawPage } from "../../page/document.ts";
import { formatOf, readDocument } from "../../page/read.ts";
import { hasScripts } from "../../page/shell.ts";
import { Refusal } from "../../text/refusal.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import { readProductPage } from "./product-page.ts";
import { withSelectedPrice } from "./selector.ts";

/** Throws a `Refusal` for what is not a web page, or is past the limits on one. `css` selects the price. */
export function readShopPage(page: RawPage, css?: string): Promise<Document> {
  const format = formatOf(page);
  if (format !== "html" && format !== "text")
    throw new Refusal(`${page.type.split(";")[0] || "this file"} is not a web page`);
  return readDocument(page, { selectors: css ? [css] : [] });
}

export function offerOf(document: Document, css?: string): ExtractedOffer {
  const offer = readProductPage(document);
  return css ? withSelectedPrice(document, css, offer) : offer;
}

export const showsProduct = ({ sells, amount }: ExtractedOffer): boolean => sells || amount !== null;

/** Whether scripts may yet show a price. A shop that has sold out often shows none. */
export const lacksPrice = (document: Document, { amount, availability }: ExtractedOffer): boolean =>
  amount === null && availability !== "OutOfStock" && hasScripts(document);

/** The offer of a page whose scripts could not be run, saying so. */
export const unrendered = <Offer extends Pick<ExtractedOffer, "doubt">>(offer: Offer, reason: string): Offer => ({
  ...offer,
  doubt: `${offer.doubt}; ${reason}`,
});

export const readOffer = async (page: RawPage, css?: string): Promise<ExtractedOffer> =>
  offerOf(await readShopPage(page, css), css);
