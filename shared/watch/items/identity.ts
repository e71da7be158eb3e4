import { hash } from "node:crypto";
import { clip } from "../../text/clip.ts";
import { withoutAges } from "../compare/ages.ts";
import { type Item, wholeText } from "./item.ts";
import { isSpecific, namesOf } from "./names.ts";

/** An item with the digests by which it is told from others, and from what it was. */
export interface KnownItem extends Pick<Item, "title" | "url" | "text" | "date"> {
  /** Of its id, else its link, else its words. */
  key: string;
  /** It has neither id nor link, or one that may pass to another item. It is then known by its `content`. */
  isNameUnsure?: true;
  /** Of its title, text and date. */
  content: string;
  /** Of its link, if that is its own. */
  permalink?: string;
  /** Of its words, without counters and ages. */
  words: string;
  /** Of all that stays when a site changes its ids or adds to its links: its words, date and the paths it links to. */
  look: string;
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

const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\/?(\?[^#]*|$)/g, "");

/** An item that is listed twice counts once. */
export function identify(items: Item[]): KnownItem[] {
  const ownLinks = namesOf(items, ({ url }) => url);
  const names = items.some(({ id }) => id !== undefined) ? namesOf(items, ({ id, url }) => id ?? url) : ownLinks;
  const known = new Map<string, KnownItem>();
  for (const [at, item] of items.entries()) {
    const { id, title, url, text, date, links = url ? [url] : [] } = item;
    const [name, link] = [names[at], ownLinks[at]];
    // A number may be all that tells two rows apart. If it was only a counter, the look pairs them again.
    const whole = steady(wholeText(item));
    const words = item.wording === undefined ? whole : steady(item.wording);
    const key = keyOf(name?.text ?? whole);
    const content = keyOf([whole, date, id && url && id !== url && isSpecific(url, item) && pathOf(url)].join("\n"));
    const identity = name?.isOwn ? key : key + content;
    if (known.has(identity)) continue;
    known.set(identity, {
      title,
      url,
      text,
      date,
      key,
      isNameUnsure: name?.isOwn ? undefined : true,
      content,
      permalink: link?.isOwn ? keyOf(link.text) : undefined,
      words: keyOf(words),
      look: keyOf([words, date, ...links.map(pathOf)].join("\n")),
    });
  }
  return [...known.values()];
}

export const shortened = (item: KnownItem): KnownItem => ({ ...item, text: clip(item.text, KEPT_TEXT) });
