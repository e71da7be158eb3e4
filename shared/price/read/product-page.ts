import type { Document } from "../../page/document.ts";
import { metadataOf } from "../../page/metadata.ts";
import { currencyOf } from "./currency.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import type { Availability, StructuredOffer } from "./markup/offer.ts";
import { namedVariant } from "./markup/own-offers.ts";
import { mentionedPrices, scriptOffers } from "./markup/scripts.ts";
import { doubtOf, priceOfVariant, type RankedAmount, rankAmounts, SURE } from "./rank.ts";
import { describeElement } from "./visible/elements.ts";
import { visibleStock } from "./visible/stock.ts";

interface Ranking {
  ranked: RankedAmount[];
  offers: StructuredOffer[];
  variant?: StructuredOffer;
}

/** The state in scripts is the least reliable markup, so it serves only for a variant, or where all else is unsure. */
function rank({ candidates, offers, titles }: Evidence, scripts: string[], url: string): Ranking {
  const mentioned = mentionedPrices(scripts);
  const ranked = rankAmounts(candidates, offers, mentioned);
  const variant = namedVariant(offers, url);
  const mayNameVariant = !variant && /[?#]./.test(url);
  if (!mayNameVariant && (ranked[0]?.score ?? 0) >= SURE) return { ranked, offers, variant };
  const scripted = scriptOffers(scripts, titles);
  const all = offers.some(({ amount }) => amount) ? offers : [...offers, ...scripted];
  return {
    ranked: rankAmounts(candidates, all, mentioned),
    offers: all,
    variant: variant ?? namedVariant(scripted, url),
  };
}

function availabilityOf(
  { page, landmarks }: Evidence,
  { offers, variant }: Ranking,
  best: RankedAmount | undefined,
): Availability | undefined {
  const seen = visibleStock(page, landmarks, best?.candidate?.at);
  // Shops mark up whatever can be ordered as in stock.
  const isAwaited = seen?.availability === "PreOrder" || seen?.availability === "BackOrder";
  if (variant?.availability && !(variant.availability === "InStock" && isAwaited)) return variant.availability;
  if (seen?.firm) return seen.availability;
  const atPrice = offers.filter(
    ({ amount }) => !amount || Number(amount) === Number(best?.offer?.amount ?? best?.amount),
  );
  const stated = (atPrice.some(({ availability }) => availability) ? atPrice : offers).flatMap(
    ({ availability }) => availability ?? [],
  );
  return stated.includes("InStock") ? "InStock" : (stated[0] ?? seen?.availability);
}

/** Reads a product's page by its markup and by what a buyer sees. */
export function readProductPage(document: Document): ExtractedOffer {
  const metadata = metadataOf(document);
  const evidence = gatherEvidence(document, metadata);
  const ranking = rank(evidence, metadata.scripts, document.url);
  const { landmarks, titles, setAside } = evidence;
  const { ranked, variant } = ranking;

  const ofVariant = variant && priceOfVariant(variant, ranked);
  const doubt = ofVariant ? null : doubtOf(ranked);
  const best = doubt ? undefined : (ofVariant ?? ranked[0]);
  const offers = best?.offer ? [best.offer, ...ranking.offers] : ranking.offers;
  const name = landmarks.headings.length > 0 ? titles[0] : (offers.find(({ name }) => name)?.name ?? titles[0]);
  const availability = availabilityOf(evidence, ranking, best) ?? null;
  const places = [best?.offer?.source, best?.candidate && describeElement(best.candidate.element)];
  const others = [...ranked.filter(({ candidate }) => !candidate?.visiblyFormer), ...setAside];
  const otherAmounts = [...others.map(({ amount }) => amount), ...offers.flatMap(({ passedOver = [] }) => passedOver)];
  return {
    name: name?.slice(0, 300) ?? null,
    shop: metadata.meta.get("og:site_name")?.slice(0, 80) || null,
    amount: best?.amount ?? null,
    currency: (best && currencyOf(best.candidate?.sign, offers, document.url, metadata)) ?? null,
    availability,
    gtin: offers.find(({ gtin }) => gtin)?.gtin ?? null,
    used: best?.offer?.used ?? false,
    found: places.filter(Boolean).join(" and ") || null,
    otherAmounts: [...new Set(otherAmounts)].filter((amount) => amount !== best?.amount),
    doubt,
    sells: availability !== null || landmarks.buttons.length > 0 || offers.some(({ amount }) => amount),
  };
}
