import { likeness } from "./names.ts";
import { Pieces } from "./pieces.ts";

/** A page taken apart by pattern, so that the parser, which is what takes the time, sees as little as it must. */
export interface Parts {
  /** The tags that describe the page: html, title, meta and its canonical link. */
  head: string;
  /** The rest, without scripts, styles, drawings and comments. */
  body: Pieces;
  jsonLd: string[];
  scripts: string[];
}

const OPAQUE_TAGS = ["script", "style", "svg", "noscript", "template", "textarea"];
const OPAQUE = new RegExp(`<(?:(${OPAQUE_TAGS.join("|")})(?=[\\s>])([^<>]*)>|!--)`, "gi");
const HEAD_TAG =
  /<(?:html\b[^<>]*>|title\b[^<>]*>[^<]*<\/title>|(?:meta|link)\s(?=[^<>]*?(?:og:|product:|canonical))[^<>]*>)/gi;
/** Without its scripts and styles. */
const LONGEST_HEAD = 60_000;
const CLOSERS = new Map(OPAQUE_TAGS.map((tag) => [tag, new RegExp(`</${tag}\\s*>`, "gi")]));
const COMMENT_CLOSER = /-->/g;

export function takeApart(html: string): Parts {
  const parts: Parts = { head: "", body: new Pieces(), jsonLd: [], scripts: [] };
  const unclosed = new Set<RegExp>();
  let at = 0;
  OPAQUE.lastIndex = 0;
  for (let open = OPAQUE.exec(html); open; open = OPAQUE.exec(html)) {
    const tag = open[1]?.toLowerCase();
    const attributes = open[2] ?? "";
    const closer = tag ? CLOSERS.get(tag)! : COMMENT_CLOSER;
    if (unclosed.has(closer) || (tag === "svg" && attributes.endsWith("/"))) continue;
    closer.lastIndex = OPAQUE.lastIndex;
    const close = closer.exec(html);
    if (!close) {
      unclosed.add(closer);
      continue;
    }
    if (tag === "script") {
      (/ld\+json/i.test(attributes) ? parts.jsonLd : parts.scripts).push(html.slice(OPAQUE.lastIndex, close.index));
    }
    parts.body.add(html.slice(at, open.index));
    at = closer.lastIndex;
    OPAQUE.lastIndex = at;
  }
  parts.body.add(html.slice(at));
  parts.head = parts.body.slice(0, LONGEST_HEAD).match(HEAD_TAG)?.join("") ?? "";
  return parts;
}

const LONGEST_HEADING = 2000;
const HEADINGS_TRIED = 12;

/** Where in the markup the heading is that repeats the page's title. */
function findHeading(body: Pieces, titles: string[]): number | undefined {
  for (const opener of [/<h1/g, /<h2/g]) {
    for (const end of body.find(opener, HEADINGS_TRIED)) {
      const at = end - opener.source.length;
      const [inner = ""] = body.slice(at, at + LONGEST_HEADING).split("</h", 1);
      if (likeness(inner.replace(/<[^<>]*>|&#?\w+;/g, " "), titles) >= 0.5) return at;
    }
  }
  return undefined;
}

/** How much markup after the heading usually holds the price, and how much nearly always does. A quarter as much precedes. */
const REACHES = [24_000, 160_000];

/** The markup to read, first only what is near the product's heading and then more. */
export function* excerpts(body: Pieces, titles: string[]): Generator<string> {
  const heading = findHeading(body, titles);
  for (const reach of REACHES) {
    if (heading === undefined || body.length < 2 * reach) return yield body.slice(0, body.length);
    const near = body.slice(heading - reach / 4, heading + reach);
    yield near.slice(near.indexOf("<"), heading + reach < body.length ? near.lastIndexOf("<") : undefined);
  }
}
