import { currenciesOf, localCurrencies, resolveCurrency } from "../../text/currency.ts";
import { excerpts } from "./excerpts.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import { type Head, readHead } from "./head.ts";
import { microdataOf } from "./markup/microdata.ts";
import type { Availability, StructuredOffer } from "./markup/offer.ts";
import { parseLooseJson, schemaClaims } from "./markup/schema-org.ts";
import { embeddedClaims, mentionedCurrency, mentionedPrices } from "./markup/scripts.ts";
import { describeBox, Outline } from "./outline.ts";
import { type Parts, takeApart } from "./parts.ts";
import { type Choice, CLEAR_LEAD, namedVariant, ownClaims, rankAmounts, SURE } from "./rank.ts";
import { shownPrices } from "./visible/candidates.ts";
import { findButtons, findLandmarks, type Landmarks } from "./visible/landmarks.ts";
import { shownStock } from "./visible/stock.ts";

interface Source {
  url: string;
  parts: Parts;
  head: Head;
  jsonLd: StructuredOffer[];
  mentioned: () => Set<number>;
}

interface Findings {
  outline: Outline;
  landmarks: Landmarks;
  claims: StructuredOffer[];
  variant?: StructuredOffer;
  ranked: Choice[];
}

/** Below this score an amount is not reported. */
const LIKELY = 0;
/** Two amounts this close in score, far apart on the page and with no markup to decide, are a guess. */
const TOO_CLOSE = 0.15;

function examine(html: string, source: Source): Findings {
  const { url, parts, head, jsonLd, mentioned } = source;
  const outline = new Outline(html);
  const landmarks = findLandmarks(outline, head.titles);
  const titles = [...landmarks.headings.slice(0, 1).map((box) => outline.textOf(box)), ...head.titles];
  let claims = ownClaims([...jsonLd, ...schemaClaims(microdataOf(outline), "microdata"), head.claim], titles);
  const shown = shownPrices(outline, landmarks, new Set(claims.map(({ amount }) => Number(amount))), {
    url,
    language: head.language,
    currencyOf: (sign) => currencyOf(sign, claims, source),
  });
  let variant = namedVariant(claims, url);
  let ranked = rankAmounts(shown, claims, mentioned);
  if ((!variant && /[?#]./.test(url)) || (ranked[0]?.score ?? 0) < SURE) {
    const embedded = embeddedClaims(parts.scripts, titles);
    variant ??= namedVariant(embedded, url);
    if (!claims.some(({ amount }) => amount)) claims = [...claims, ...embedded];
    ranked = rankAmounts(shown, claims, mentioned);
  }
  // A server often prints the first variant and leaves it to a script to show the one asked for.
  const [best] = ranked;
  const reduced =
    best &&
    !best.claim &&
    best.shown?.current &&
    !ranked.some(({ claim }) => claim && Number(claim.amount) === Number(variant?.amount));
  if (variant && !(reduced && variant.source !== "embedded")) {
    const seen = shown.find(({ value }) => value === Number(variant.amount));
    ranked = [{ amount: variant.amount!, score: SURE, claim: variant, shown: seen }];
  }
  return { outline, landmarks, claims, variant, ranked };
}

function examineEnough(source: Source): Findings {
  let findings: Findings | undefined;
  for (const html of excerpts(source.parts, source.head.titles)) {
    findings = examine(html, source);
    if ((findings.ranked[0]?.score ?? 0) >= SURE) break;
  }
  return findings!;
}

function doubtOf([best, second, third]: Choice[]): string | null {
  if (!best) return "the page shows no price";
  if (best.score < LIKELY) return "no amount on the page is clearly this product's price";
  if (!best.claim && best.shown?.elsewhere && second?.shown?.elsewhere && best.score - second.score < CLEAR_LEAD) {
    return "the page lists several products";
  }
  const ties = (other: Choice | undefined): other is Choice =>
    other !== undefined && best.score - other.score < TOO_CLOSE;
  if (best.claim || !ties(second)) return null;
  // Two side by side are the ends of a range, which starts at the price.
  const rivals = ties(third) || Math.abs(best.shown!.at - (second.shown?.at ?? 0)) > 80;
  return rivals ? `the price could be ${best.amount} or ${second.amount}` : null;
}

/** The currency of an amount written with `sign`, by the page's markup and then by where the shop is. */
function currencyOf(
  sign: string | undefined,
  claims: StructuredOffer[],
  { url, head, parts }: Source,
): string | undefined {
  const declared = claims.flatMap(({ currency }) => currency ?? []);
  const possible = currenciesOf(sign ?? "");
  if (possible.length === 1) return possible[0];
  const agreed = declared.find((code) => possible.length === 0 || possible.includes(code));
  if (agreed) return agreed;
  const scripted = mentionedCurrency(parts.scripts);
  const local = [url, head.url ?? ""]
    .flatMap((address) => localCurrencies(address, ""))
    .concat(localCurrencies("", head.language));
  return sign ? resolveCurrency(sign, scripted ? [scripted, ...local] : local) : scripted;
}

function availabilityOf(
  { outline, landmarks, claims, variant }: Findings,
  best: Choice | undefined,
): Availability | undefined {
  if (variant?.availability) return variant.availability;
  const atPrice = claims.filter(({ amount }) => !amount || Number(amount) === Number(best?.amount));
  const stated =
    [atPrice, claims]
      .map((some) => some.flatMap(({ availability }) => availability ?? []))
      .find((some) => some.length > 0) ?? [];
  const seen = shownStock(outline, landmarks, best?.shown?.at);
  if (seen?.firm) return seen.availability;
  return stated.includes("InStock") ? "InStock" : (stated[0] ?? seen?.availability);
}

/** Reads a product's page by its markup and by what a buyer sees. `url` may be empty. */
export function readProductPage(html: string, url: string): ExtractedOffer {
  const parts = takeApart(html);
  const head = readHead(parts.head);
  const jsonLd = schemaClaims(parts.jsonLd.map(parseLooseJson), "json-ld");
  let mentions: Set<number> | undefined;
  const source = { url, parts, head, jsonLd, mentioned: () => (mentions ??= mentionedPrices(parts.scripts)) };
  const findings = examineEnough(source);

  const { outline, landmarks, claims, ranked } = findings;
  const doubt = doubtOf(ranked);
  const best = doubt ? undefined : ranked[0];
  const places = [best?.claim?.source, best?.shown && describeBox(best.shown.box)].filter(Boolean).join(" and ");
  const own = best?.claim ? [best.claim, ...claims] : claims;
  const heading = landmarks.headings[0];
  const availability = availabilityOf(findings, best) ?? null;
  const amount = best?.amount ?? null;
  return {
    name:
      ((heading && outline.textOf(heading)) || (own.find(({ name }) => name)?.name ?? head.titles[0]))?.slice(0, 300) ??
      null,
    shop: head.siteName?.slice(0, 80) ?? null,
    amount,
    currency: (amount && currencyOf(best?.shown?.sign, own, source)) ?? null,
    availability,
    gtin: own.find(({ gtin }) => gtin)?.gtin ?? null,
    used: best?.claim?.used ?? false,
    found: places || null,
    otherAmounts: ranked.filter((other) => other !== best && !other.shown?.visiblyFormer).map(({ amount }) => amount),
    doubt,
    sells: availability !== null || landmarks.buttons.length > 0 || claims.some(({ amount }) => amount),
  };
}

/** Whether there is a button to buy with anywhere, even far from the price. */
export function hasBuyButton(html: string): boolean {
  const { body } = takeApart(html);
  return findButtons(new Outline(body.slice(0, body.length))).length > 0;
}
