import { type Mention, standingOf } from "./clues.ts";
import { type Concept, conceptIn } from "./concepts.ts";
import { distinct, slotsOf } from "./slots.ts";
import { placesOf, slugOf } from "./url-words.ts";

/** A link that waits to be fetched. It is as large after a thousand mentions as after one. */
export interface Prospect {
  /** Those of its best anchor and of its URL. */
  words: number[];
  places: number[];
  concept: Concept;
  uses: number | undefined;
  standing: number;
  /** The pages seen linking to it, and sums over them. */
  parents: number;
  worth: number;
  around: number;
  repeats: number;
  priority: number;
}

export const prospectOf = (mention: Mention): Prospect => ({
  words: distinct(mention.anchor.concat(slotsOf(slugOf(mention.url)))),
  places: placesOf(mention.url),
  concept: conceptIn(mention.reading),
  uses: mention.reading?.uses,
  standing: standingOf(mention),
  parents: 0,
  worth: 0,
  around: 0,
  repeats: 0,
  priority: 0,
});

/** `worth` is that of the page that links, and `around` the affinity of the words around the link. */
export function addMention(prospect: Prospect, mention: Mention, worth: number, around: number): void {
  if (standingOf(mention) > prospect.standing) {
    const { words, concept, uses, standing } = prospectOf(mention);
    Object.assign(prospect, { words, concept, uses, standing });
  }
  // A menu is on every page of its site, whatever their subject, so it speaks once.
  if (mention.inMenu && prospect.parents > 0) return;
  prospect.parents++;
  prospect.worth += worth;
  prospect.around += around;
  prospect.repeats += Math.log1p(mention.repeats ?? 0) / 3;
}
