import type { NounSense } from "./concepts.ts";
import { type Mention, prominenceOf } from "./page-features.ts";
import { distinct, slotsOf } from "./slots.ts";
import { placesOf, slugOf } from "./url-words.ts";

/** A page's links. They tend to keep to a subject, so each says something of the others. */
interface Siblings {
  count: number;
  /** The sum of their priorities, or of their worth once they are fetched. */
  promise: number;
}

/** A link that waits to be fetched. It is as large after a thousand mentions as after one. */
export interface LinkFeatures {
  /** Those of its best anchor and of its URL. */
  words: number[];
  text: string | undefined;
  places: number[];
  sense: NounSense | undefined;
  prominence: number;
  /** The pages seen linking to it, and sums over them. */
  parents: number;
  worth: number;
  around: number;
  repeats: number;
  /** The other links of the first few of those pages. */
  siblings: Siblings[];
  /** Those just before and after it, on the page of most worth. */
  neighbours?: { links: { priority: number }[]; worth: number };
  priority: number;
}

export const linkFeaturesOf = (mention: Mention): LinkFeatures => ({
  words: distinct(mention.anchor.concat(slotsOf(slugOf(mention.url)))),
  text: mention.text,
  places: placesOf(mention.url),
  sense: mention.sense,
  prominence: prominenceOf(mention),
  parents: 0,
  worth: 0,
  around: 0,
  repeats: 0,
  siblings: [],
  priority: 0,
});

/** `worth` is that of the page that links, and `around` the affinity of the words around the link. */
export function addMention(link: LinkFeatures, mention: Mention, worth: number, around: number): void {
  if (prominenceOf(mention) > link.prominence) {
    const { words, text, sense, prominence } = linkFeaturesOf(mention);
    Object.assign(link, { words, text, sense, prominence });
  }
  // A menu is on every page of its site, whatever their subject, so it speaks once.
  if (mention.inMenu && link.parents > 0) return;
  link.parents++;
  link.worth += worth;
  link.around += around;
  link.repeats += Math.log1p(mention.repeats ?? 0) / 3;
}
