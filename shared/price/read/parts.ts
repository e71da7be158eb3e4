import { likeness } from "./names.ts";
import { Pieces } from "./pieces.ts";
import { endOf, TagPattern } from "./tag-pattern.ts";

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
const OPAQUE = new TagPattern(
  `<(?:(${OPAQUE_TAGS.join("|")})(?=[\\s>])([^<>]*)>|!--)`,
  `!${OPAQUE_TAGS.map((tag) => tag[0]).join("")}`,
);
const CLOSERS = new Map(OPAQUE_TAGS.map((tag) => [tag, new TagPattern(`</${tag}\\s*>`, "/")]));
const HEAD_TAG =
  /<(?:html\b[^<>]*>|title\b[^<>]*>[^<]*<\/title>|(?:meta|link)\s(?=[^<>]*?(?:og:|product:|canonical))[^<>]*>)/gi;
/** Without its scripts and styles. */
const LONGEST_HEAD = 60_000;

/** Where the end tag is or, with no tag, the end of a comment. */
function findCloser(html: string, tag: string | undefined, from: number): [start: number, end: number] | undefined {
  if (tag) {
    const closer = CLOSERS.get(tag)!.find(html, from);
    return closer && [closer.index, endOf(closer)];
  }
  const start = html.indexOf("-->", from);
  return start < 0 ? undefined : [start, start + "-->".length];
}

export function takeApart(html: string): Parts {
  const parts: Parts = { head: "", body: new Pieces(), jsonLd: [], scripts: [] };
  const unclosed = new Set<string | undefined>();
  let at = 0;
  for (let open = OPAQUE.find(html, 0); open; open = OPAQUE.find(html, Math.max(at, endOf(open)))) {
    const tag = open[1]?.toLowerCase();
    const attributes = open[2] ?? "";
    if (unclosed.has(tag) || (tag === "svg" && attributes.endsWith("/"))) continue;
    const closer = findCloser(html, tag, endOf(open));
    if (!closer) {
      unclosed.add(tag);
      continue;
    }
    if (tag === "script") {
      (/ld\+json/i.test(attributes) ? parts.jsonLd : parts.scripts).push(html.slice(endOf(open), closer[0]));
    }
    parts.body.add(html.slice(at, open.index));
    at = closer[1];
  }
  parts.body.add(html.slice(at));
  parts.head = parts.body
    .between(0, LONGEST_HEAD)
    .flatMap((piece) => piece.match(HEAD_TAG) ?? [])
    .join("");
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

const READ_WHOLE = 48_000;
/** The markup around the heading that nearly always holds the price. */
const FAR = { before: 40_000, after: 160_000 };
/** What usually does. It is counted in runs of text, since a gallery or a form can take much markup and show little. */
const NEAR = { before: 6000, runsAfter: 120 };
/** The choices of a list show one at a time, so they do not count. */
const TEXT_RUN = />\s*[^<\s](?![^<]{0,40}<\/?option)/g;

/** The ends are trimmed before the join, since the parser reads a whole string faster than a slice of one. */
function wholeTags(body: Pieces, start: number, end: number): string {
  const pieces = body.between(start, end);
  pieces[0] = pieces[0]!.replace(/^[^<]+/, "");
  const last = pieces.pop()!;
  return [...pieces, end < body.length ? last.slice(0, Math.max(last.lastIndexOf("<"), 0)) : last].join("");
}

/** The markup to read, first only what is near the product's heading and then more. */
export function* excerpts(body: Pieces, titles: string[]): Generator<string> {
  const heading = findHeading(body, titles);
  if (heading === undefined || body.length < READ_WHOLE) return yield body.slice(0, body.length);
  const end = [...body.find(TEXT_RUN, NEAR.runsAfter + 1, heading)][NEAR.runsAfter] ?? body.length;
  if (end - heading < FAR.after) yield wholeTags(body, heading - NEAR.before, end);
  const isShort = body.length < 2 * FAR.after;
  yield isShort ? body.slice(0, body.length) : wholeTags(body, heading - FAR.before, heading + FAR.after);
}
