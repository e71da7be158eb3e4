import type { FetchedPage } from "../../fetch/outcome.ts";
import { blockPageOf } from "../../page/block-page.ts";
import type { Document } from "../../page/document.ts";
import { isShell, type MayNeedScripts } from "../../page/shell.ts";
import { pageOf } from "../../page/view.ts";
import type { Step } from "../../ports/platform.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { lacksPrice, offerOf, readShopPage } from "../read/offer.ts";
import { contradiction, omission, type Product } from "./identity.ts";
import { isSameProduct, namesSamePage } from "./redirect.ts";

export interface Inspection {
  /** The shop's address, before any redirect. */
  url: string;
  page: Pick<FetchedPage, "url" | "redirected" | "type"> & { body: Uint8Array; encoding?: string };
  css?: string;
  wanted: Product;
  /** What the shop called the product when it was last read. */
  lastName?: string;
  /**
   * `new`: a search found it, and it must prove that it sells the product. `admitted`: it did so once, and must still
   * carry the name. `listed`: the user's, so only evidence against it counts. `kept`: the user has settled the matter.
   */
  trust: "new" | "admitted" | "listed" | "kept";
}

export type Verdict =
  | { kind: "read"; reading: ExtractedOffer; rating?: number }
  | { kind: "other"; reason: string; title?: string }
  | { kind: "unread"; reason: string };

function objectionTo(offer: ExtractedOffer, { url, page, wanted, lastName, trust }: Inspection): string | undefined {
  // What the user vouched for is the page as it was, and not wherever its address leads later.
  const hasMoved = page.redirected && !namesSamePage(url, page.url) && (trust !== "kept" || lastName !== undefined);
  if (hasMoved && !isSameProduct(wanted, lastName, offer))
    return `another product: the address redirects to "${offer.name ?? page.url}"`;
  if (trust === "kept") return undefined;
  return contradiction(wanted, offer) ?? (trust === "listed" ? undefined : omission(wanted, offer));
}

/** The paper's browsing agent rates the page as a whole, once its name has told this product from its neighbours. */
async function admit(document: Document, wanted: Product, offer: ExtractedOffer): Promise<Verdict> {
  const other = (reason: string): Verdict => ({ kind: "other", reason, title: offer.name ?? undefined });
  if (!offer.sells) return other("it offers nothing for sale");
  if (offer.doubt && offer.availability !== "OutOfStock") return other(offer.doubt);
  const { raterFor } = await import("../../rating/rater.ts");
  const { title, blocks } = pageOf(document);
  const rater = raterFor({ query: wanted.product, senses: ["literal"] });
  const { relevant, rating } = rater.rate(title, blocks.map(({ text }) => text).join("\n"));
  const isIdentified = relevant || (wanted.gtin && offer.gtin);
  return isIdentified ? { kind: "read", reading: offer, rating } : other("the page says too little about the product");
}

/** Throws a `Refusal` for a page that cannot be read. */
export const inspectShop: Step<Inspection, Verdict & MayNeedScripts> = {
  name: "price.inspect",
  async run(inspection) {
    const { url, page, css, wanted, trust } = inspection;
    const document = await readShopPage(page, css);
    const block = blockPageOf(document, page);
    if (block) return { kind: "unread", reason: block.reason, needsScripts: isShell(document, block) };
    // The address as given, since a redirect may drop the variant that it names.
    const offer = offerOf({ ...document, url }, css);
    const reason = objectionTo(offer, inspection);
    // A search finds many pages that are no shop's, or another product's, and those are not worth a browser.
    const isShop = !reason && (trust !== "new" || offer.sells);
    const needsScripts = lacksPrice(document, offer) && (isShop || isShell(document, block));
    if (reason) return { kind: "other", reason, title: offer.name ?? undefined, needsScripts };
    return {
      ...(trust === "new" ? await admit(document, wanted, offer) : { kind: "read", reading: offer }),
      needsScripts,
    };
  },
};
