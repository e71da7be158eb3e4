/** What an element's name says about how it is parsed and laid out. */
export interface Tag {
  name: string;
  /** Small, and unique within a document. */
  id: number;
  /** A `cell` stays on its line but apart from its neighbours. `unseen` holds no text that a reader sees. */
  kind: "inline" | "block" | "heading" | "cell" | "unseen";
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
  ["unseen", "script style template svg noscript iframe noembed title textarea video audio datalist rp rt"],
  ["inline", "a area base code col embed frame head html img input link meta param source span sub sup track wbr"],
];
const VOID = "area base br col embed frame hr img input link meta param source track wbr".split(" ");
const ENDS: [openers: string, ended: string][] = [
  ["address article aside blockquote details div dl fieldset figure footer form header hr main nav", "p"],
  ["ol p pre section table ul", "p"],
  ["h1 h2 h3 h4 h5 h6", "p h1 h2 h3 h4 h5 h6"],
  ["li", "p a li"],
  ["dd dt", "p dd dt"],
  ["td th", "p td th"],
  ["tr", "p td th tr caption"],
  ["tbody tfoot thead", "p td th tr thead tbody tfoot caption"],
  ["option", "option"],
  ["rp rt", "rp rt"],
  ["body", "head"],
  ["a", "a"],
];

/** As keys, strings become the very ones that literals in code are, so comparing the two reads no characters. */
export const interned = (names: string): string[] =>
  Object.keys(Object.fromEntries(names.split(" ").map((name) => [name, 0])));

/** Any other name is inline. */
export const HTML_TAGS = new Map<string, Tag>();

for (const [kind, names] of KINDS) {
  for (const name of interned(names)) {
    HTML_TAGS.set(name, { name, id: HTML_TAGS.size, kind, isVoid: VOID.includes(name), ends: [] });
  }
}
for (const [openers, ended] of ENDS) {
  for (const name of openers.split(" ")) HTML_TAGS.get(name)!.ends = ended.split(" ").map((it) => HTML_TAGS.get(it)!);
}

export const isBlock = ({ kind }: Tag): boolean => kind === "block" || kind === "heading";
