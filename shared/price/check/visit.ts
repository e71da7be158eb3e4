import type { Identity } from "../../fetch/identity.ts";
import { fetchShared } from "../../fetch/shared-fetch.ts";
import type { Platform } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";
import { type PriceWatch, shopKey } from "../definition.ts";
import { type Inspection, inspectShop, type Verdict } from "../shops/inspect.ts";
import { jumpOf } from "./shop.ts";
import type { Candidate, Shop } from "./state.ts";

export type Visit = Verdict | { kind: "later"; after: number };

/** A price this many times the last, or that part of it, needs a second request. */
const SURPRISING = 1.5;

export async function visit(
  platform: Platform,
  watch: PriceWatch,
  { url }: Candidate,
  known: Shop | undefined,
  since: number,
  identity: Identity,
): Promise<Visit> {
  const given = watch.urls.find((shop) => shopKey(shop.url) === shopKey(url));
  const trust: Inspection["trust"] = given ? (given.keep ? "kept" : "listed") : known ? "admitted" : "new";
  const shop = { url, css: given?.css, lastName: known?.title, trust };
  const wanted = { product: watch.product, gtin: watch.gtin };
  const read = async (notBefore: number): Promise<Visit> => {
    const fetched = await fetchShared(platform, url, { ...identity, ignoreRobots: watch.ignoreRobots }, notBefore);
    if (fetched.kind === "later") return fetched;
    if (fetched.kind !== "page") return { kind: "unread", reason: fetched.reason };
    const page = { url: fetched.url, redirected: fetched.redirected, type: fetched.type, body: fetched.body };
    const inspect = (encoding?: string): Promise<Visit> =>
      platform.compute(inspectShop, { ...shop, wanted, page: { ...page, encoding } });
    try {
      // The setting is for the shops that need it, and must not spoil the others.
      return await inspect().catch((error) =>
        error instanceof Refusal && watch.encoding ? inspect(watch.encoding) : Promise.reject(error),
      );
    } catch (error) {
      if (error instanceof Refusal) return { kind: "unread", reason: error.message };
      throw error;
    }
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
