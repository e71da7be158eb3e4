import { hash } from "node:crypto";
import { clip } from "../../text/clip.ts";
import { normaliseUrl } from "../../text/url.ts";
import { withoutAges } from "../compare/ages.ts";
import { countsOf } from "../compare/outline.ts";
import { type Item, wholeText } from "./item.ts";

/** An item with the digests by which it is told from others, and from what it was. */
export interface KnownItem extends Pick<Item, "title" | "url" | "text"> {
  /** Of its id, else its link, else its words. */
  key: string;
  /** Of its words, without counters and ages. */
  words: string;
  /** Of all that stays when a site changes its ids or adds to its links: its words, date and the paths it links to. */
  look: string;
  /** It has neither id nor link. */
  isNameless?: true;
}

const COUNTED =
  "(?:point|vote|score|like|star|comment|repl(?:y|ie)|answer|view|read|share|download|applicant|review|follower)s?";
const COUNT = String.raw`\d[\d.,]*[kM]?`;
const COUNTER = new RegExp(String.raw`\b${COUNT} ?${COUNTED}\b|${COUNTED}(?:_?count)?:? \(?${COUNT}\)?`, "gi");
/** So much of an item's text is kept, to show an edit by. */
const KEPT_TEXT = 1000;

/** 48 bits: among 20,000 keys, a new item is taken for an old one once in ten billion times. */
export const keyOf = (text: string): string => hash("sha1", text, "base64url").slice(0, 8);

const steady = (text: string): string => withoutAges(text).replace(COUNTER, "").replace(/\s+/g, " ").trim();

/** One spelling of an address, in which http and https are the same. A fragment may name an item, so it stays. */
function spellingOf(name: string): string {
  const url = /^https?:/i.test(name) && normaliseUrl(name);
  return url ? url.replace(/^https?:\/\/(www\.)?|\/$/g, "") + (/#.*/.exec(name)?.[0] ?? "") : name;
}

const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\/?(\?[^#]*|$)/g, "");

/** Items that share an id or a link are told apart by their titles and dates. One that is listed twice counts once. */
export function identify(items: Item[]): KnownItem[] {
  const read = items.map((item) => {
    const words = steady(item.wording ?? wholeText(item));
    const name = item.id ?? item.url;
    // A number may be all that tells two rows apart. If it was only a counter, the look pairs them again.
    const own = name === undefined ? steady(wholeText(item)) : spellingOf(name);
    const finer = name === undefined ? own : `${own}\n${steady(item.title)}\n${item.date}`;
    return { item, words, own, finer, isNameless: name === undefined || undefined };
  });
  const namesakes = countsOf([...new Map(read.map(({ finer, own }) => [finer, own])).values()]);
  const known = new Map<string, KnownItem>();
  for (const { item, words, own, finer, isNameless } of read) {
    const { title, url, text, date, links = url ? [url] : [] } = item;
    const key = keyOf(namesakes.get(own)! > 1 ? finer : own);
    const look = keyOf([words, date, ...links.map(pathOf)].join("\n"));
    if (!known.has(key)) known.set(key, { title, url, text, key, words: keyOf(words), look, isNameless });
  }
  return [...known.values()];
}

export const shortened = (item: KnownItem): KnownItem => ({ ...item, text: clip(item.text, KEPT_TEXT) });
