import type { Logins } from "../../fetch/login.ts";
import { fetchShared } from "../../fetch/shared-fetch.ts";
import type { Platform } from "../../ports/platform.ts";
import { type PriceWatch, shopKey } from "../definition.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { type Inspection, inspectShop } from "../shops/inspect.ts";
import { jumpOf } from "./shop.ts";
import type { Candidate, Shop } from "./state.ts";

export type Visit =
  | { kind: "read"; reading: ExtractedOffer; rating?: number }
  | { kind: "other"; reason: string; title?: string }
  | { kind: "unread"; reason: string }
  | { kind: "later"; after: number };

/** A price this many times the last, or that part of it, needs a second request. */
const SURPRISING = 1.5;

export async function visit(
  platform: Platform,
  watch: PriceWatch,
  { url }: Candidate,
  known: Shop | undefined,
  since: number,
  logins: Logins,
): Promise<Visit> {
  const given = watch.urls.find((shop) => shopKey(shop.url) === shopKey(url));
  const standing: Inspection["standing"] = given ? (given.keep ? "kept" : "given") : known ? "named" : "found";
  const read = async (notBefore: number): Promise<Visit> => {
    const look = await fetchShared(platform, url, { logins, ignoreRobots: watch.ignoreRobots }, notBefore);
    if (look.kind === "later") return look;
    if (look.kind !== "page") return { kind: "unread", reason: look.reason };
    // The address as given, since a redirect may drop the variant that it names.
    const page = { url, type: look.type, body: look.body };
    const wanted = { product: watch.product, gtin: watch.gtin };
    const verdict = await platform.compute(inspectShop, { page, css: given?.css, wanted, standing });
    if ("unreadable" in verdict) return { kind: "unread", reason: verdict.unreadable };
    const { reading, rating, objection } = verdict;
    return objection
      ? { kind: "other", reason: objection, title: reading.name ?? undefined }
      : { kind: "read", reading, rating };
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
