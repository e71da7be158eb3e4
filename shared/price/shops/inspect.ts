import type { FetchedPage } from "../../fetch/outcome.ts";
import { blockPageOf } from "../../page/block-page.ts";
import type { Document } from "../../page/document.ts";
import { isShell, type MayNeedScripts } from "../../page/shell.ts";
import { pageOf } from "../../page/view.ts";
import type { Step } from "../../ports/platform.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { lacksPrice, offerOf, readShopPage, showsProduct } from "../read/offer.ts";
import { isStillSame, matchOffer, type Product } from "./identity.ts";
import { namesSamePage } from "./redirect.ts";

export interface Inspection {
  /** The shop's address, before any redirect. */
  url: string;
  page: Pick<FetchedPage, "url" | "redirected" | "type"> & { body: Uint8Array; encoding?: string };
  css?: string;
  wanted: Product;
  /** What the shop called the product when it was last read. */
  lastName?: string;
  /** Where its address led then. */
  lastUrl?: string;
  /** A name that the user has said is the product's. */
  confirmedName?: string;
  /**
   * `new`: a search found it, and it must prove that it sells the product. `admitted`: it did so once, and must still
   * carry the name. `listed`: the user's, so only evidence against it counts. `kept`: the user has settled the matter.
   */
  trust: "new" | "admitted" | "listed" | "kept";
}

export type Verdict =
  | { kind: "read"; reading: ExtractedOffer; rating?: number }
  | { kind: "other"; reason: string; title?: string; doubtful?: boolean }
  | { kind: "unread"; reason: string };

type Objection = { reason: string; doubtful: boolean };

/** Whether the address now leads to another product, or the page has turned into one. */
function changeOf(
  offer: ExtractedOffer,
  { url, page, wanted, lastName, lastUrl, trust }: Inspection,
): string | undefined {
  const hasMoved = page.redirected && !namesSamePage(url, page.url);
  const moved = `another product: the address redirects to "${offer.name ?? page.url}"`;
  if (lastName === undefined)
    return hasMoved && trust !== "kept" && matchOffer(wanted, offer).verdict !== "same" ? moved : undefined;
  if (isStillSame(wanted, lastName, offer)) return undefined;
  if (hasMoved) return moved;
  const isTranslated = new URL(page.url).pathname !== new URL(lastUrl ?? url).pathname;
  // A page that offers nothing, such as a notice of maintenance, has no price to be mistaken.
  return isTranslated || !showsProduct(offer) ? undefined : `another product: "${offer.name ?? "no name"}"`;
}

function objectionTo(offer: ExtractedOffer, inspection: Inspection): Objection | undefined {
  const { wanted, trust, confirmedName, page } = inspection;
  if (offer.name === confirmedName) return undefined;
  const { verdict, reason, differs } = matchOffer(wanted, offer);
  const isRefused = trust === "listed" ? differs : trust !== "kept" && verdict !== "same";
  // What the user vouched for is the page as it was, and not whatever its address shows later.
  const change = changeOf(offer, inspection);
  if (change && (page.redirected || !isRefused)) return { reason: change, doubtful: showsProduct(offer) };
  if (!isRefused) return undefined;
  // A page that the user chose, or that was a shop until now, is theirs to judge.
  return { reason, doubtful: showsProduct(offer) && (verdict === "doubtful" || trust !== "new") };
}

/** The paper's browsing agent rates the page as a whole, once its name has told this product from its neighbours. */
async function admit(document: Document, wanted: Product, offer: ExtractedOffer): Promise<Verdict> {
  const other = (reason: string): Verdict => ({ kind: "other", reason, title: offer.name ?? undefined });
  if (!offer.sells) return other("it offers nothing for sale");
  if (offer.doubt && offer.availability !== "OutOfStock") return other(offer.doubt);
  const { raterFor } = await import("../../rating/rater.ts");
  const { title, blocks } = pageOf(document);
  const rater = raterFor({ query: wanted.product, senses: ["literal"] });
  return { kind: "read", reading: offer, rating: rater.rate(title, blocks.map(({ text }) => text).join("\n")).rating };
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
    const objection = objectionTo(offer, inspection);
    // A search finds many pages that are no shop's, or another product's, and those are not worth a browser.
    const isShop = !objection && (trust !== "new" || offer.sells);
    const needsScripts = lacksPrice(document, offer) && (isShop || isShell(document, block));
    if (objection) return { kind: "other", ...objection, title: offer.name ?? undefined, needsScripts };
    return {
      ...(trust === "new" ? await admit(document, wanted, offer) : { kind: "read", reading: offer }),
      needsScripts,
    };
  },
};
