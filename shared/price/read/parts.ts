import { Pieces } from "./pieces.ts";
import { endOf, TagPattern } from "./tag-pattern.ts";

/** A page taken apart by pattern, so that the parser, which is what takes the time, sees as little as it must. */
export interface Parts {
  /** The tags that describe the page: html, title, meta and its canonical link. */
  head: string;
  /** The rest, without scripts, styles, drawings and comments. */
  body: Pieces;
  /** Where in `body` each h1 and h2 opens. */
  headings: [h1: number[], h2: number[]];
  jsonLd: string[];
  scripts: string[];
}

const OPAQUE_TAGS = ["script", "style", "svg", "noscript", "template", "textarea"];
const OPAQUE = String.raw`(${OPAQUE_TAGS.join("|")})(?=[\s>])([^<>]*)>|!--`;
const HEAD_TAG = String.raw`(html\b[^<>]*>|title\b[^<>]*>[^<]*</title>|(?:meta|link)\s[^<>]*>)`;
const WORTH_KEEPING = /^<(html|title)|og:|product:|canonical/i;
/** Some templates write the plus as an entity. */
const JSON_LD = /ld(\+|&#\w+;)json/i;
const BODY_TAGS = [...OPAQUE_TAGS, "!--", "h1", "h2"];
const IN_BODY = new TagPattern(`<(?:${OPAQUE}|h([12]))`, BODY_TAGS);
const IN_HEAD = new TagPattern(`<(?:${OPAQUE}|h([12])|${HEAD_TAG})`, [...BODY_TAGS, "html", "title", "meta", "link"]);
const CLOSERS = new Map(OPAQUE_TAGS.map((tag) => [tag, new TagPattern(`</${tag}\\s*>`, [`/${tag}`])]));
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
  const parts: Parts = { head: "", body: new Pieces(), headings: [[], []], jsonLd: [], scripts: [] };
  const unclosed = new Set<string | undefined>();
  let bodyResumes = 0;
  const inBody = (at: number): number => parts.body.length + at - bodyResumes;
  const findFrom = (at: number): RegExpExecArray | undefined =>
    (inBody(at) < LONGEST_HEAD ? IN_HEAD : IN_BODY).find(html, at);

  const cutOut = (open: RegExpExecArray, tag: string | undefined, attributes: string): void => {
    if (unclosed.has(tag) || (tag === "svg" && attributes.endsWith("/"))) return;
    const closer = findCloser(html, tag, endOf(open));
    if (!closer) {
      unclosed.add(tag);
      return;
    }
    if (tag === "script") {
      (JSON_LD.test(attributes) ? parts.jsonLd : parts.scripts).push(html.slice(endOf(open), closer[0]));
    }
    parts.body.add(html.slice(bodyResumes, open.index));
    bodyResumes = closer[1];
  };

  for (let open = findFrom(0); open; open = findFrom(Math.max(bodyResumes, endOf(open)))) {
    const [, opaqueTag, attributes = "", level, headTag] = open;
    if (level) parts.headings[Number(level) - 1]!.push(inBody(open.index));
    else if (!headTag) cutOut(open, opaqueTag?.toLowerCase(), attributes);
    else if (WORTH_KEEPING.test(open[0])) parts.head += open[0];
  }
  parts.body.add(html.slice(bodyResumes));
  return parts;
}
