import { normaliseUrl } from "../../text/url.ts";
import { countsOf } from "../compare/outline.ts";
import type { Item } from "./item.ts";

/** An item's id or link, in one spelling. */
export interface Name {
  text: string;
  /** It looks like this item's for good, and not like one that another may have next. */
  isOwn: boolean;
}

/** From this many words on, the end of an address was made from one item's title. */
const SLUG_WORDS = 3;

const isUrl = (name: string): boolean => /^https?:/i.test(name);
const lettersOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** http and https are the same. A fragment may name an item, so it stays. */
function spellingOf(name: string): string {
  const url = isUrl(name) && normaliseUrl(name);
  return url ? url.replace(/^https?:\/\/(www\.)?|\/$/g, "") + (/#.*/.exec(name)?.[0] ?? "") : name;
}

/** Whether it ends in a number, a slug or the title, unlike "/v2/latest". A dated title may recur, as "Forecast" does. */
export function isSpecific(name: string, { title, date }: Item): boolean {
  const end = /[^/]*$/.exec(name.replace(/^\w+:\/\/[^/?#]*|\/(?=$|[?#])|\.[a-z]\w{1,4}$/gi, ""))![0];
  const words = lettersOf(end);
  const isTitle = !date && words.length > 0 && words.join() === lettersOf(title).join();
  return /\d/.test(end) || words.length >= SLUG_WORDS || isTitle;
}

/** Such as 0, 1, 2 or row-1, row-2. They may be serial numbers, or only positions. */
function countUp(names: string[]): boolean {
  const split = names.map((name) => /^(.*\D)?(\d+)(\D*)$/s.exec(name.slice(-100)));
  const [, before, start, after] = split[0] ?? [];
  return (
    Number(start) <= 1 &&
    split.every((it, at) => Number(it?.[2]) === Number(start) + at && it![1] === before && it![3] === after)
  );
}

/** The name that `nameOf` finds for each item of a list. */
export function namesOf(items: Item[], nameOf: (item: Item) => string | undefined): (Name | undefined)[] {
  const texts = items.map((item) => spellingOf(nameOf(item) ?? ""));
  // An item that is listed twice does not share its name.
  const holders = new Map(items.map(({ title, date }, at) => [`${texts[at]}\n${title}\n${date}`, texts[at]!]));
  const counts = countsOf([...holders.values()]);
  const mayBePositions = countUp(texts);
  return items.map((item, at) => {
    const [given, text] = [nameOf(item), texts[at]!];
    if (given === undefined) return undefined;
    const isDeclaredId = !isUrl(given) && items.length > 1;
    return {
      text,
      isOwn: counts.get(text) === 1 && !mayBePositions && (isDeclaredId || isSpecific(given, item)),
    };
  });
}
