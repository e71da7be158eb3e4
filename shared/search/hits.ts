import type { Document } from "../index/document.ts";
import { headingOf } from "../page/passages.ts";
import { fileNameOf } from "./file-names.ts";
import type { Hit } from "./results.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

/** From the main text, past a first line that repeats the title. Words found only elsewhere are shown there. */
export function snippetFor({ title, text, aside }: Document, terms: ReadonlySet<string>): Snippet {
  const firstLineEnd = text.indexOf("\n");
  const repeatsTitle = firstLineEnd > 0 && title.startsWith(text.slice(0, firstLineEnd));
  const main = snippetOf(repeatsTitle ? text.slice(firstLineEnd + 1) : text, terms);
  if (main.highlights.length > 0 || !aside || (text && snippetOf(title, terms).highlights.length > 0)) return main;
  const other = snippetOf(aside, terms);
  return other.highlights.length > 0 || !text ? other : main;
}

/** An entry's heading may be a long signature. */
const LONGEST_HEADING = 80;

function pathTo({ title, text, passages = [] }: Document, place: number): string {
  const path: string[] = [];
  for (let at: number | undefined = place; at !== undefined; at = passages[at]!.parent) {
    const heading = passages[at]!.title ?? headingOf(text, passages[at]!);
    if (heading)
      path.unshift(heading.length > LONGEST_HEADING ? `${heading.slice(0, LONGEST_HEADING).trimEnd()}…` : heading);
  }
  return path.slice(path.length > 1 && title.startsWith(path[0]!) ? 1 : 0).join(" › ");
}

export function sectionOf(document: Document, place: number): Hit["section"] {
  const { url = "", passages } = document;
  const anchor = passages?.[place]?.anchor;
  // An address that ends in a route has no room for an anchor.
  if (anchor === undefined || url.includes("#")) return undefined;
  return { title: pathTo(document, place), url: `${url}#${encodeURI(Buffer.from(anchor).toString())}` };
}

/** Its text, and that of the passages after it if it is only a heading. */
export function textOfPassage({ text, passages = [] }: Document, place: number): string {
  if (!passages[place]) return text;
  const isBare = (at: number): boolean => passages[at + 1]?.start === passages[at]!.start + passages[at]!.heading + 1;
  let last = place;
  while (isBare(last)) last++;
  return text.slice(passages[place].start, passages[last + 1]?.start).trimEnd();
}

/** `passage` is the number of the page's best one, from 1, or 0 for the page as a whole. */
export function hitOf(document: Document, score: number, terms: ReadonlySet<string>, passage: number): Hit {
  const { id, url = null, title, published = null, type, storedAt, copy, gone } = document;
  const { snippet, highlights } = snippetFor(
    passage > 0 ? { ...document, text: textOfPassage(document, passage - 1) } : document,
    terms,
  );
  return {
    id,
    url,
    title: title || (fileNameOf(document) ?? ""),
    section: passage > 0 ? sectionOf(document, passage - 1) : undefined,
    snippet,
    highlights,
    published,
    type,
    language: document.language ?? null,
    storedAt,
    hasCopy: copy !== undefined,
    gone: gone !== undefined,
    score,
  };
}
