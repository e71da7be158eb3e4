import type { Document } from "../../page/document.ts";
import type { Metadata } from "../../page/metadata.ts";
import { currencyOf, languageOf } from "./currency.ts";
import { microdataOf } from "./markup/microdata.ts";
import type { StructuredOffer } from "./markup/offer.ts";
import { openGraphOffer } from "./markup/open-graph.ts";
import { ownOffers } from "./markup/own-offers.ts";
import { parseLooseJson, schemaOffers } from "./markup/schema-org.ts";
import { likeness } from "./names.ts";
import { findCandidates, type PriceCandidate } from "./visible/candidates.ts";
import { findConversions } from "./visible/conversions.ts";
import { findExtras, isFree } from "./visible/extras.ts";
import { findLandmarks, type Landmarks } from "./visible/landmarks.ts";
import { loneCardAt } from "./visible/lone-card.ts";
import { isOutside, isWithin } from "./visible/other-products.ts";
import { PageText } from "./visible/page-text.ts";
import { findRestricted, scoreRoles } from "./visible/roles.ts";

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

const valuesOf = (items: { amount?: string }[]): Set<number> => new Set(items.map(({ amount }) => Number(amount)));

/** Another product may cost the same as this one, so an amount that is marked up in this one's name is its own. */
function namedAmounts({ offers, titles }: Evidence): Set<number> {
  const isNamed = ({ name, source }: StructuredOffer): boolean =>
    name ? titles.some((title) => title.includes(name)) || likeness(name, titles) === 1 : source !== "microdata";
  return valuesOf(offers.filter(isNamed));
}

/** Takes these amounts out of the running, with any markup that only repeats them. */
function setAside(evidence: Evidence, unwanted: PriceCandidate[]): Evidence {
  const candidates = evidence.candidates.filter((candidate) => !unwanted.includes(candidate));
  const [kept, dropped] = [valuesOf(candidates), valuesOf(unwanted)];
  const offers = evidence.offers.filter(({ amount }) => kept.has(Number(amount)) || !dropped.has(Number(amount)));
  return { ...evidence, offers, candidates, setAside: [...evidence.setAside, ...unwanted] };
}

function withoutOtherProducts(evidence: Evidence): Evidence {
  const { page, landmarks } = evidence;
  const named = namedAmounts(evidence);
  const unnamed = evidence.candidates.filter(({ value }) => !named.has(value));
  const cards = unnamed.map(({ at }) => loneCardAt(page, landmarks.headings[0], at));
  const suggestions = [...landmarks.suggestions, ...cards.filter((card) => card !== undefined)];
  const buttons = landmarks.buttons.filter((button) => isOutside(page, suggestions, button));
  const foreign = unnamed.filter(({ at }) => isWithin(suggestions, at));
  return setAside({ ...evidence, landmarks: { ...landmarks, suggestions, buttons } }, foreign);
}

/** Without add-ons, bundles, conversions and all that is sold beside a free product. Markup in its own name stands. */
function withoutExtras(evidence: Evidence): Evidence {
  const { page, landmarks, candidates } = evidence;
  const named = namedAmounts(evidence);
  const extras = isFree(page, landmarks, candidates)
    ? candidates
    : [...findExtras(page, landmarks, candidates), ...findConversions(page.text, candidates)];
  return setAside(
    evidence,
    extras.filter(({ value }) => !named.has(value)),
  );
}

export function gatherEvidence({ root, url }: Document, metadata: Metadata): Evidence {
  const { meta, jsonLd } = metadata;
  const page = new PageText(root);
  const headTitles = [meta.get("og:title"), metadata.title].flatMap((title) => title?.slice(0, 500) || []);
  const landmarks = findLandmarks(page, headTitles);
  const titles = [...landmarks.headings.slice(0, 1).map((heading) => page.textOf(heading)), ...headTitles];
  const inJsonLd = schemaOffers(jsonLd.map(parseLooseJson), "json-ld");
  const written = ownOffers(
    [...inJsonLd, ...schemaOffers(microdataOf(page), "microdata"), openGraphOffer(meta)],
    titles,
  );

  const candidates = findCandidates(page, landmarks, valuesOf(written), {
    stated: valuesOf(written.filter(({ byMark }) => !byMark)),
    url,
    language: languageOf(metadata),
    currencyOf: (sign) => currencyOf(sign, written, url, metadata),
  });
  const offers = written.map((offer) => {
    const seen = offer.byMark && candidates.find(({ byMark }) => byMark?.["."] === offer.byMark?.["."]);
    return seen ? { ...offer, amount: seen.amount } : offer;
  });

  const own = withoutExtras(withoutOtherProducts({ page, landmarks, titles, offers, candidates, setAside: [] }));
  scoreRoles(page.text, own.candidates, valuesOf(offers));
  return setAside(own, findRestricted(own.candidates));
}
