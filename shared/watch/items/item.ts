import type { Entry } from "../../page/feed.ts";
import { clip } from "../../text/clip.ts";

/** An entry of a feed, an element of a JSON array, or a card or row of a page. */
export interface Item extends Entry {
  /** All that it says, less the numbers that stand alone, where the reader can tell those from its words. */
  wording?: string;
  /** All that it links to, if that may be more than `url`. */
  links?: string[];
}

/** An item as alerts and drafts list it. */
export interface ShownItem {
  title: string;
  url?: string;
  detail?: string;
}

const TITLE_LENGTH = 200;
const DETAIL_LENGTH = 300;

/** An item that has no title of its own goes by its first line, or else its link. */
export function titled<Kind extends Entry>(item: Kind): Kind {
  if (item.title) return item;
  const [first = "", ...rest] = item.text.split("\n");
  if (first.length > TITLE_LENGTH) return { ...item, title: clip(first, TITLE_LENGTH / 2) };
  return { ...item, title: first || item.url || item.id || "", text: rest.join("\n") };
}

export const wholeText = ({ title, text }: Pick<Item, "title" | "text">): string =>
  text ? `${title}\n${text}` : title;

/** A list as `text()` and `watch diff` have it. */
export const listingOf = (items: Pick<Item, "title" | "text">[]): string => items.map(wholeText).join("\n");

export const shownItem = ({ title, url, text }: Entry): ShownItem => ({
  title: clip(title, TITLE_LENGTH),
  url,
  detail: clip(text.slice(0, 2 * DETAIL_LENGTH).replaceAll("\n", " "), DETAIL_LENGTH) || undefined,
});
