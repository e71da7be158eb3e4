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
  /<(?:html\b[^<>]*>|title\b[^<>]*>[^<]*<\/title>|meta\s[^<>]*(?:og:|product:|twitter:)[^<>]*>|link\s[^<>]*canonical[^<>]*>)/gi;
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

/** How much markup around a product's heading nearly always holds its price and its button. */
const BEFORE_HEADING = 6000;
const AFTER_HEADING = 24_000;
const LONGEST_HEADING = 2000;
const HEADINGS_TRIED = 12;

/** The markup around the heading that repeats the page's title, if there is such a heading and much else besides. */
export function aroundHeading(body: string, titles: string[]): string | undefined {
  if (body.length < 1.5 * (BEFORE_HEADING + AFTER_HEADING)) return undefined;
  for (const tag of ["<h1", "<h2"]) {
    for (
      let at = body.indexOf(tag), tried = 0;
      at >= 0 && tried < HEADINGS_TRIED;
      at = body.indexOf(tag, at + 1), tried++
    ) {
      const [inner = ""] = body.slice(at, at + LONGEST_HEADING).split("</h", 1);
      if (likeness(inner.replace(/<[^<>]*>|&#?\w+;/g, " "), titles) < 0.5) continue;
      const end = body.indexOf("<", at + AFTER_HEADING);
      return body.slice(body.indexOf("<", at - BEFORE_HEADING), end < 0 ? undefined : end);
    }
  }
  return undefined;
}
