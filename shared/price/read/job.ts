import { type LoadedPage, loadSources, type RecordSource } from "../../fetch/load-sources.ts";
import type { Source, SourceFailure } from "../../fetch/source.ts";
import { blockPageOf } from "../../page/block-page.ts";
import { isShell, type MayNeedScripts } from "../../page/shell.ts";
import type { Step } from "../../ports/platform.ts";
import { escapeHtml } from "../../text/escape.ts";
import type { Job } from "../../work/job.ts";
import { matchOffer } from "../shops/identity.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import { lacksPrice, offerOf, readShopPage, unrendered } from "./offer.ts";

export type PriceRead = { id: string } & Omit<ExtractedOffer, "otherAmounts"> & Partial<Sameness>;

/** As finding shops would decide. A doubtful page is not the same until the user says so. */
interface Sameness {
  same: boolean;
  doubtful: boolean;
  reason: string;
}

function samenessOf(product: string, offer: ExtractedOffer): Sameness {
  const { verdict, reason } = matchOffer({ product }, offer);
  return { same: verdict === "same", doubtful: verdict === "doubtful", reason };
}

interface Settings {
  css?: string;
  product?: string;
}

export const readPriceStep: Step<{ page: LoadedPage } & Settings, (PriceRead | SourceFailure) & MayNeedScripts> = {
  name: "price.read",
  async run({ page, css, product }) {
    const document = await readShopPage(page, css);
    const block = blockPageOf(document, page);
    if (block) return { id: page.id, error: block.reason, needsScripts: isShell(document, block) };
    const offer = offerOf(document, css);
    const { otherAmounts, ...reading } = offer;
    return {
      id: page.id,
      ...reading,
      ...(product && samenessOf(product, offer)),
      needsScripts: lacksPrice(document, offer),
    };
  },
};

function pageOf({ id, url = "", title, text }: RecordSource): LoadedPage {
  const html = `<h1>${escapeHtml(title)}</h1><p>${escapeHtml(text).replaceAll("\n", "<p>")}`;
  return { id, url, type: "text/html; charset=utf-8", body: Buffer.from(html) };
}

export const readPricesJob: Job<{ sources: Source[] } & Settings, PriceRead | SourceFailure, number> = {
  name: "price.read",
  async step({ sources, ...settings }, platform, start = 0) {
    const read = (page: LoadedPage): Promise<(PriceRead | SourceFailure) & MayNeedScripts> =>
      platform.compute(readPriceStep, { page, ...settings });
    const { loaded, ...rest } = await loadSources<PriceRead & MayNeedScripts>(platform, sources, start, {
      read,
      unrendered: (served, reason) => ("error" in served ? undefined : unrendered(served, reason)),
    });
    const results = await Promise.all(loaded.map((each) => ("kind" in each ? read(pageOf(each)) : each)));
    return { ...rest, results: results.map((result) => ({ ...result, needsScripts: undefined })) };
  },
};
