import { likeness } from "../names.ts";
import type { StructuredOffer } from "./offer.ts";

/** The offers that pass a test, if one of those has a price. */
function preferring(offers: StructuredOffer[], passes: (offer: StructuredOffer) => boolean): StructuredOffer[] {
  return offers.some((offer) => offer.amount && passes(offer)) ? offers.filter(passes) : offers;
}

/** The offers of the page's own product: new, and open to any buyer, where there are such. */
export function ownOffers(offers: StructuredOffer[], titles: string[]): StructuredOffer[] {
  const names = new Set(offers.map(({ name }) => name));
  const fits = new Map([...names].map((name) => [name, name ? likeness(name, titles) : undefined]));
  const best = Math.max(0, ...[...fits.values()].map((fit) => fit ?? 0));
  // Many products, none of them the page's: a list.
  if (best < 0.5 && fits.size > 3) return offers.filter(({ source }) => source === "open-graph");
  const own = offers.filter(({ name }) => (fits.get(name) ?? best) >= best - 0.15);
  const unused = preferring(own, ({ used }) => !used);
  const open = preferring(unused, ({ restricted }) => !restricted);
  // A regular price gives way to another offer of the same variant.
  const reduced = new Set(open.flatMap(({ amount, regular, source, ids }) => (amount && !regular ? source + ids : [])));
  return open.filter(({ regular, source, ids }) => !regular || !reduced.has(source + ids));
}

function partsOf(reference: string, base?: string): string[] {
  const url = URL.parse(reference, base);
  if (!url) return [];
  return [...url.searchParams.values(), ...url.hash.slice(1).split(/[=&/]/), ...url.pathname.split(/[/.]/)].filter(
    Boolean,
  );
}

/** The one variant, among several, that the page's address names. */
export function namedVariant(offers: StructuredOffer[], url: string): StructuredOffer | undefined {
  const asked = new Set(partsOf(url));
  for (const source of new Set(offers.map((offer) => offer.source))) {
    const variants = offers.filter((offer) => offer.source === source && offer.amount);
    const hits = variants.map(
      ({ ids }) =>
        new Set(ids.flatMap((id) => (/[/?#]/.test(id) ? partsOf(id, url) : id)).filter((part) => asked.has(part))).size,
    );
    const most = Math.max(...hits);
    if (variants.length > 1 && hits.indexOf(most) === hits.lastIndexOf(most)) return variants[hits.indexOf(most)];
  }
  return undefined;
}
