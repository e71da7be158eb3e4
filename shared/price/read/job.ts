import { type LoadedPage, loadSources, type RecordSource } from "../../fetch/load-sources.ts";
import type { Source, SourceFailure } from "../../fetch/source.ts";
import { blockPageOf } from "../../page/block-page.ts";
import type { Step } from "../../ports/platform.ts";
import { escapeHtml } from "../../text/escape.ts";
import type { Job } from "../../work/job.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import { offerOf, readShopPage } from "./offer.ts";

export type PriceRead = { id: string } & Omit<ExtractedOffer, "sells" | "otherAmounts">;

export const readPriceStep: Step<{ page: LoadedPage; css?: string }, PriceRead | SourceFailure> = {
  name: "price.read",
  async run({ page, css }) {
    const document = await readShopPage(page, css);
    const block = blockPageOf(document, page);
    if (block) return { id: page.id, error: block.reason };
    const { sells, otherAmounts, ...reading } = offerOf(document, css);
    return { id: page.id, ...reading };
  },
};

function pageOf({ id, url = "", title, text }: RecordSource): LoadedPage {
  const html = `<h1>${escapeHtml(title)}</h1><p>${escapeHtml(text).replaceAll("\n", "<p>")}`;
  return { id, url, type: "text/html; charset=utf-8", body: Buffer.from(html) };
}

export const readPricesJob: Job<{ sources: Source[]; css?: string }, PriceRead | SourceFailure, number> = {
  name: "price.read",
  async step({ sources, css }, platform, start = 0) {
    const read = (page: LoadedPage): Promise<PriceRead | SourceFailure> =>
      platform.compute(readPriceStep, { page, css });
    const { loaded, ...rest } = await loadSources(platform, sources, start, { read });
    return { ...rest, results: await Promise.all(loaded.map((each) => ("kind" in each ? read(pageOf(each)) : each))) };
  },
};
