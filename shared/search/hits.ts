import type { Document } from "../index/document.ts";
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

export function hitOf(document: Document, score: number, terms: ReadonlySet<string>): Hit {
  const { id, url = null, title, published = null, type, storedAt, copy, gone } = document;
  const { snippet, highlights } = snippetFor(document, terms);
  return {
    id,
    url,
    title: title || (fileNameOf(document) ?? ""),
    snippet,
    highlights,
    published,
    type,
    storedAt,
    hasCopy: copy !== undefined,
    gone: gone !== undefined,
    score,
  };
}
