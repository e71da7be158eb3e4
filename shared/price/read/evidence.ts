import type { Document } from "../../page/document.ts";
import type { Metadata } from "../../page/metadata.ts";
import { currenciesOf, localCurrencies, resolveCurrency } from "../../text/currency.ts";
import { microdataOf } from "./markup/microdata.ts";
import type { StructuredOffer } from "./markup/offer.ts";
import { openGraphOffer } from "./markup/open-graph.ts";
import { ownOffers } from "./markup/own-offers.ts";
import { parseLooseJson, schemaOffers } from "./markup/schema-org.ts";
import { mentionedCurrency } from "./markup/scripts.ts";
import { likeness } from "./names.ts";
import { findCandidates, type PriceCandidate } from "./visible/candidates.ts";
import { findLandmarks, type Landmarks } from "./visible/landmarks.ts";
import { isOutside, isWithin, replacementAt } from "./visible/other-products.ts";
import { PageText } from "./visible/page-text.ts";
import { isRestricted, scoreRoles } from "./visible/roles.ts";

/** What a page says of its own product's price, to machines and to buyers. */
export interface Evidence {
  page: PageText;
  landmarks: Landmarks;
  /** What the page calls itself, its heading first. */
  titles: string[];
  offers: StructuredOffer[];
  candidates: PriceCandidate[];
  /** Amounts that are for other products or only for some buyers. They are in neither list above. */
  setAside: PriceCandidate[];
}

/** The currency of an amount written with `sign`: by the markup, then by scripts, then by where the shop is. */
export function currencyOf(
  sign: string | undefined,
  offers: StructuredOffer[],
  url: string,
  { scripts, canonical, meta, language }: Metadata,
): string | undefined {
  const possible = currenciesOf(sign ?? "");
  if (possible.length === 1) return possible[0];
  const declared = offers.find(({ currency }) => currency && (possible.length === 0 || possible.includes(currency)));
  if (declared) return declared.currency;
  const scripted = mentionedCurrency(scripts);
  if (!sign) return scripted;
  return resolveCurrency(sign, [
    scripted ?? "",
    ...localCurrencies(url, ""),
    ...localCurrencies(canonical ?? meta.get("og:url") ?? "", language || (meta.get("og:locale") ?? "")),
  ]);
}

export function gatherEvidence({ root, url }: Document, metadata: Metadata): Evidence {
  const { meta, jsonLd } = metadata;
  const page = new PageText(root);
  const headTitles = [meta.get("og:title"), metadata.title].flatMap((title) => title?.slice(0, 500) || []);
  const landmarks = findLandmarks(page, headTitles);
  const titles = [...landmarks.headings.slice(0, 1).map((heading) => page.textOf(heading)), ...headTitles];
  const written = ownOffers(
    [
      ...schemaOffers(jsonLd.map(parseLooseJson), "json-ld"),
      ...schemaOffers(microdataOf(page), "microdata"),
      openGraphOffer(meta),
    ],
    titles,
  );

  const marked = new Set(written.map(({ amount }) => Number(amount)));
  const all = findCandidates(page, landmarks, marked, {
    stated: new Set(written.flatMap(({ amount, byMark }) => (byMark ? [] : Number(amount)))),
    url,
    language: metadata.language || (meta.get("og:locale") ?? ""),
    currencyOf: (sign) => currencyOf(sign, written, url, metadata),
  });
  const offers = written.map((offer) => {
    const seen = offer.byMark && all.find(({ byMark }) => byMark?.["."] === offer.byMark?.["."]);
    return seen ? { ...offer, amount: seen.amount } : offer;
  });
  // Another product may cost the same as this one, so an amount that is marked up in this one's name stays.
  const isNamed = ({ name, source }: StructuredOffer): boolean =>
    name ? titles.some((title) => title.includes(name)) || likeness(name, titles) === 1 : source !== "microdata";
  const named = new Set(offers.filter(isNamed).map(({ amount }) => Number(amount)));
  const unnamed = all.filter(({ value }) => !named.has(value));
  const replacements = unnamed.map(({ at }) => replacementAt(page, landmarks.headings[0], at));
  const suggestions = [...landmarks.suggestions, ...replacements.filter((range) => range !== undefined)];
  const buttons = landmarks.buttons.filter((button) => isOutside(page, suggestions, button));
  const foreign = unnamed.filter(({ at }) => isWithin(suggestions, at));
  const own = all.filter((candidate) => !foreign.includes(candidate));
  scoreRoles(page.text, own, marked);
  const restricted = own.filter((candidate) => isRestricted(candidate, own));
  const candidates = own.filter((candidate) => !restricted.includes(candidate));

  const setAside = [...foreign, ...restricted];
  const isShown = (some: PriceCandidate[], { amount }: StructuredOffer): boolean =>
    some.some(({ value }) => value === Number(amount));
  const open = offers.filter((offer) => isShown(candidates, offer) || !isShown(setAside, offer));
  return { page, landmarks: { ...landmarks, suggestions, buttons }, titles, offers: open, candidates, setAside };
}
