/** What an element's name says about how it is parsed and laid out. */
export interface Tag {
  /** In lower case. */
  name: string;
  /** Small, and unique within a document. */
  id: number;
  /** `unseen` holds no text that a reader sees, and `note` speaks about the page. */
  kind: "inline" | "block" | "heading" | "cell" | "link" | "code" | "unseen" | "note";
  isVoid: boolean;
  /** The open elements that it ends, since their end tags may be left out. */
  ends: Tag[];
}

const KINDS: [Tag["kind"], string][] = [
  ["block", "address article aside blockquote body br caption center dd details dialog div dl dt fieldset figcaption"],
  ["block", "figure footer form header hr legend li main menu nav ol option p pre section select summary table"],
  ["block", "tbody tfoot thead tr ul"],
  ["heading", "h1 h2 h3 h4 h5 h6"],
  ["cell", "td th button label"],
  ["link", "a area frame"],
  ["code", "code kbd samp"],
  ["unseen", "script style template svg noscript iframe noembed title textarea video audio"],
  ["note", "base link meta time input"],
  ["inline", "col embed img param source track wbr"],
];
const VOID = "area base br col embed frame hr img input link meta param source track wbr".split(" ");
const ENDS: [openers: string, ended: string][] = [
  ["address article aside blockquote details div dl fieldset figure footer form header hr main nav", "p"],
  ["ol p pre section table ul", "p"],
  ["h1 h2 h3 h4 h5 h6", "p h1 h2 h3 h4 h5 h6"],
  ["li", "p a li"],
  ["dd dt", "p dd dt"],
  ["td th", "p td th"],
  ["tr", "p td th tr"],
  ["tbody tfoot", "p td th tr thead tbody"],
  ["option", "option"],
  ["a", "a"],
];

/** A name in any letter case as a number, so that finding its tag makes no string. */
export function keyOf(html: string, start: number, end: number): number {
  let key = 0;
  for (let at = start; at < end; at++) key = (Math.imul(key, 131) + (html.charCodeAt(at) | 0x20)) & 0x3fffffff;
  return key;
}

export const TAGS = new Map<number, Tag>();

export const tagNamed = (name: string): Tag => TAGS.get(keyOf(name, 0, name.length))!;

for (const [kind, names] of KINDS) {
  for (const name of names.split(" ")) {
    TAGS.set(keyOf(name, 0, name.length), { name, id: TAGS.size, kind, isVoid: VOID.includes(name), ends: [] });
  }
}
for (const [openers, ended] of ENDS) {
  for (const name of openers.split(" ")) tagNamed(name).ends = ended.split(" ").map(tagNamed);
}
