import type { Element } from "../../page/element.ts";
import { feedEntriesOf, jsonFeedEntriesOf } from "../../page/feed.ts";
import type { Match } from "../../page/xpath.ts";
import type { ItemsDefinition, WatchDefinition } from "../definition.ts";
import { isWithin } from "../read/grid.ts";
import { outermost, type View } from "../read/view.ts";
import { type Card, cardItemsOf } from "./cards.ts";
import { type Item, titled } from "./item.ts";
import { recordsOf } from "./records.ts";

type Wanted = Pick<WatchDefinition, "items" | "css" | "xpath" | "json" | "text" | "filters">;

/** Whether a feed would be read as items, which it is unless the watch says what to make of its text. */
export const takesFeeds = ({ items, css, xpath, json, text, filters }: Wanted): boolean =>
  items === undefined && !(css || xpath || json || filters) && text !== "source";

function cardsOf(view: View, wanted: ItemsDefinition): Card[] {
  const { css, xpath } = wanted;
  const regions = new Set(view.regions.map(({ element }) => element));
  const found = css ? view.select(css) : view.selectByXPath(xpath!).map(({ element }) => element);
  const finderOf = (path: string | undefined): ((card: Element) => Match | undefined) => {
    if (!path) return () => undefined;
    if (xpath) return (card) => view.selectByXPath(path.replace(/^\//, "./"), card)[0];
    const matching = new Set(view.select(path));
    return ({ elements, index, endIndex }) => {
      const element = elements.slice(index, endIndex).find((it) => matching.has(it));
      return element && { element };
    };
  };
  const [id, title, link] = [finderOf(wanted.id), finderOf(wanted.title), finderOf(wanted.link)];
  return outermost(found.filter((element) => isWithin(element, regions)).map((element) => ({ element }))).map(
    ({ element }) => ({ element, id: id(element), title: title(element), link: link(element) }),
  );
}

async function listed(view: View, wanted: ItemsDefinition): Promise<Item[] | string> {
  const { document, ignored } = view;
  if (wanted.json) {
    if (view.json === undefined) return "the answer is not JSON";
    return (await recordsOf(view.json, document.url, wanted)) ?? `nothing is at ${wanted.json}`;
  }
  const items = cardItemsOf(cardsOf(view, wanted), document.root, view.base(), ignored);
  return items.length > 0 ? items : `nothing matches ${wanted.css ?? wanted.xpath}`;
}

/** A page's items, or why those that the watch names are not there. Undefined if it is not read as a list. */
export async function itemsOf(view: View, wanted: Wanted): Promise<Item[] | string | undefined> {
  const { document, json, ignored } = view;
  if (!wanted.items && !takesFeeds(wanted)) return undefined;
  const items: Item[] | string | undefined = wanted.items
    ? await listed(view, wanted.items)
    : (jsonFeedEntriesOf(json, document.url) ?? feedEntriesOf(document, ignored));
  return Array.isArray(items) ? items.map(titled).filter(({ title }) => title) : items;
}
