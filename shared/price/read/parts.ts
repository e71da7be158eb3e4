import { likeness } from "./names.ts";

/** A page taken apart by pattern, so that the parser, which is what takes the time, sees as little as it must. */
export interface Parts {
  /** The tags that describe the page: html, title, meta and its canonical link. */
  head: string;
  /** The rest, without scripts, styles, drawings and comments. */
  body: string;
  jsonLd: string[];
  scripts: string[];
}

const OPAQUE = /<(?:(script|style|svg|noscript|template|textarea)(?=[\s>])([^<>]*)>|!--)/gi;
const HEAD_TAG =
  /<(?:html\b[^<>]*>|title\b[^<>]*>[^<]*<\/title>|(?:meta|link)\s(?=[^<>]*?(?:og:|product:|canonical))[^<>]*>)/gi;
/** Without its scripts and styles. */
const LONGEST_HEAD = 60_000;
const closers = new Map<string, RegExp>();

function closerOf(tag: string | undefined): RegExp {
  const source = tag ? `</${tag.toLowerCase()}\\s*>` : "-->";
  if (!closers.has(source)) closers.set(source, new RegExp(source, "gi"));
  return closers.get(source)!;
}

export function takeApart(html: string): Parts {
  const parts: Parts = { head: "", body: "", jsonLd: [], scripts: [] };
  const unclosed = new Set<RegExp>();
  let at = 0;
  OPAQUE.lastIndex = 0;
  for (let open = OPAQUE.exec(html); open; open = OPAQUE.exec(html)) {
    const [, tag, attributes = ""] = open;
    const closer = closerOf(tag);
    if (unclosed.has(closer) || (tag === "svg" && attributes.endsWith("/"))) continue;
    closer.lastIndex = OPAQUE.lastIndex;
    const close = closer.exec(html);
    if (!close) {
      unclosed.add(closer);
      continue;
    }
    if (tag?.toLowerCase() === "script") {
      (/ld\+json/i.test(attributes) ? parts.jsonLd : parts.scripts).push(html.slice(OPAQUE.lastIndex, close.index));
    }
    parts.body += html.slice(at, open.index);
    at = closer.lastIndex;
    OPAQUE.lastIndex = at;
  }
  parts.body += html.slice(at);
  parts.head = parts.body.slice(0, LONGEST_HEAD).match(HEAD_TAG)?.join("") ?? "";
  return parts;
}

const LONGEST_HEADING = 2000;
const HEADINGS_TRIED = 12;

/** Where in the markup the heading is that repeats the page's title. */
function findHeading(body: string, titles: string[]): number | undefined {
  for (const tag of ["<h1", "<h2"]) {
    let at = body.indexOf(tag);
    for (let tried = 0; at >= 0 && tried < HEADINGS_TRIED; tried++) {
      const [inner = ""] = body.slice(at, at + LONGEST_HEADING).split("</h", 1);
      if (likeness(inner.replace(/<[^<>]*>|&#?\w+;/g, " "), titles) >= 0.5) return at;
      at = body.indexOf(tag, at + 1);
    }
  }
  return undefined;
}

/** How much markup after the heading usually holds the price, and how much nearly always does. A quarter as much precedes. */
const REACHES = [24_000, 160_000];
/** Attributes that make up much of a page's markup and say nothing of a price. */
const BULK =
  /\s(?:data-(?!test|qa|price-type)[\w-]+|src|srcset|sizes|on[a-z]+|rel|target|role|tabindex|width|height)="[^"<]*"/g;

/** The markup to read, first only what is near the product's heading and then more. */
export function* excerpts(body: string, titles: string[]): Generator<string> {
  const heading = findHeading(body, titles);
  for (const reach of REACHES) {
    const whole = heading === undefined || body.length < 2 * reach;
    const end = whole ? -1 : body.indexOf("<", heading + reach);
    const start = whole ? 0 : body.indexOf("<", heading - reach / 4);
    yield body.slice(start, end < 0 ? undefined : end).replace(BULK, "");
    if (whole) return;
  }
}
