import { type Loaded, loadSources, type Source, type SourceFailure } from "../../fetch/source.ts";
import { blockPageOf } from "../../page/block-page.ts";
import type { Step } from "../../ports/platform.ts";
import { escapeHtml } from "../../text/escape.ts";
import { Refusal } from "../../text/refusal.ts";
import type { Job } from "../../work/job.ts";
import { readOffer } from "../shops/inspect.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";

export type PriceRead = { id: string } & Omit<ExtractedOffer, "sells" | "otherAmounts">;

export const readPriceStep: Step<{ source: Loaded; css?: string }, PriceRead | SourceFailure> = {
  name: "price.read",
  async run({ source, css }) {
    const { id, url = "" } = source;
    const asPage = (title: string, text: string): Buffer =>
      Buffer.from(`<h1>${escapeHtml(title)}</h1><p>${escapeHtml(text).replaceAll("\n", "<p>")}`);
    const page = "raw" in source ? source.raw : { url, type: "", body: asPage(source.title, source.text) };
    const standIn = blockPageOf(page.type, page.body);
    if (standIn && url) return { id, error: `the site showed ${standIn}` };
    try {
      const { sells, otherAmounts, ...reading } = await readOffer(page, css);
      return { id, ...reading };
    } catch (error) {
      if (error instanceof Refusal) return { id, error: error.message };
      throw error;
    }
  },
};

export const readPricesJob: Job<{ sources: Source[]; css?: string }, PriceRead | SourceFailure, number> = {
  name: "price.read",
  async step({ sources, css }, platform, cursor) {
    const { loaded, ...rest } = await loadSources(platform, sources, cursor);
    const results = loaded.map((source) =>
      "error" in source ? source : platform.compute(readPriceStep, { source, css }),
    );
    return { ...rest, results: await Promise.all(results) };
  },
};
