import type { Identity } from "../../fetch/identity.ts";
import { type FetchedPage, failureOf } from "../../fetch/outcome.ts";
import { readRendering } from "../../fetch/rendering.ts";
import { fetchShared } from "../../fetch/shared-fetch.ts";
import type { Platform } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";
import { type GivenShop, givenShop, type PriceWatch } from "../definition.ts";
import { unrendered } from "../read/offer.ts";
import { type Inspection, inspectShop, type Verdict } from "../shops/inspect.ts";
import { jumpOf } from "./shop.ts";
import type { Candidate, Shop } from "./state.ts";

export type Visit = (Verdict & Pick<Shop, "rendered" | "redirectsTo">) | { kind: "later"; after: number };

/** A price this many times the last, or that part of it, needs a second request. */
const SURPRISING = 1.5;

function trustIn({ product }: PriceWatch, given: GivenShop | undefined, known: Shop | undefined): Inspection["trust"] {
  if (!given) return known ? "admitted" : "new";
  return given.keep || product === undefined ? "kept" : "listed";
}

export async function visit(
  platform: Platform,
  watch: PriceWatch,
  { url }: Candidate,
  known: Shop | undefined,
  since: number,
  identity: Identity,
): Promise<Visit> {
  const given = givenShop(watch, url);
  const trust = trustIn(watch, given, known);
  const shop = {
    url,
    css: given?.css,
    lastName: known?.title,
    lastUrl: known?.redirectsTo,
    confirmedName: given?.title,
    trust,
  };
  const wanted = { product: watch.product ?? known?.title ?? "", gtin: watch.gtin };
  const inspect = async ({ url, redirected, type, body }: FetchedPage): Promise<Verdict> => {
    const inspectAs = (encoding?: string): Promise<Verdict> =>
      platform.compute(inspectShop, { ...shop, wanted, page: { url, redirected, type, body, encoding } });
    try {
      // The setting is for the shops that need it, and must not spoil the others.
      return await inspectAs().catch((error) =>
        error instanceof Refusal && watch.encoding ? inspectAs(watch.encoding) : Promise.reject(error),
      );
    } catch (error) {
      if (error instanceof Refusal) return { kind: "unread", reason: error.message };
      throw error;
    }
  };
  const { render: setting = "auto", ignoreRobots } = watch;
  const render = setting === "auto" && known?.rendered ? "always" : setting;
  const options = { ...identity, url, ignoreRobots, render, wasStatic: known?.last !== undefined };
  const read = async (notBefore: number): Promise<Visit> => {
    const fetched = await fetchShared(platform, url, options, notBefore);
    if (fetched.kind === "later") return fetched;
    if (fetched.kind !== "page") return { kind: "unread", reason: fetched.reason };
    const { page, result, failure } = await readRendering(platform, fetched, options, inspect);
    if (failure?.kind === "later") return failure;
    const reason = failure && failureOf(failure).reason;
    if (result.kind !== "read") return reason ? { kind: "unread", reason } : result;
    const rendered = page.scriptsAdded && (known?.rendered || result.reading.amount !== null);
    const redirectsTo = page.redirected ? page.url : undefined;
    return { ...result, rendered, redirectsTo, reading: reason ? unrendered(result.reading, reason) : result.reading };
  };
  const first = await read(since);
  if (first.kind !== "read" || jumpOf(first.reading, known?.last) < SURPRISING) return first;
  const second = await read(platform.now());
  if (second.kind !== "read" || jumpOf(second.reading, known?.last) < SURPRISING) return second;
  const agree = Number(second.reading.amount) === Number(first.reading.amount);
  return agree
    ? second
    : { kind: "unread", reason: `it showed ${first.reading.amount}, then ${second.reading.amount}` };
}
