import { findWords } from "../text/terms.ts";
import type { Hit } from "./results.ts";

export type Snippet = Pick<Hit, "snippet" | "highlights">;

const LENGTH = 220;
/** How much comes before the first word found. */
const LEAD = 50;
/** Text is read a part at a time, so that a long page is read no further than its first good stretch. */
const PART = 250;
const MOST_READ = 200_000;

interface Found {
  term: string;
  start: number;
  end: number;
}

/** How many different terms a snippet that starts at `found[first]` would hold. */
function variety(found: Found[], first: number): number {
  const limit = found[first]!.start + LENGTH - LEAD;
  const terms: string[] = [];
  for (let at = first; at < found.length && found[at]!.end <= limit; at++) {
    if (!terms.includes(found[at]!.term)) terms.push(found[at]!.term);
  }
  return terms.length;
}

export function bestStretch(text: string, terms: ReadonlySet<string>): { found: Found[]; start: number } {
  const found: Found[] = [];
  let [start, most, next] = [0, 0, 0];
  for (let from = 0; from < text.length && terms.size > 0; ) {
    const space = text.indexOf(" ", from + PART);
    const to = space < 0 ? text.length : space;
    findWords(text.slice(from, to), terms, ({ term }, wordStart, wordEnd) => {
      found.push({ term, start: from + wordStart, end: from + wordEnd });
    });
    for (
      ;
      next < found.length && most < terms.size && (to === text.length || found[next]!.start + LENGTH < to);
      next++
    ) {
      const different = variety(found, next);
      if (different > most) [start, most] = [found[next]!.start, different];
    }
    if (most === terms.size || (most > 0 && to > MOST_READ)) break;
    from = to;
  }
  return { found, start };
}

/** A heading or a cell has no stop to part it from the next line, but a wrapped sentence needs none. */
const breakAt = (text: string, at: number): string =>
  /^[\p{L}\p{N})]\n\P{Ll}/u.test(text.slice(at - 1, at + 2)) ? " · " : " ";

/** The first stretch of text that holds the most different query terms. */
export function snippetOf(text: string, terms: ReadonlySet<string>): Snippet {
  const { found, start } = bestStretch(text, terms);
  const from = start <= LEAD ? 0 : Math.min(start, text.indexOf(" ", start - LEAD) + 1 || start);
  const lastSpace = text.slice(from, from + LENGTH + 1).lastIndexOf(" ");
  const to = from + LENGTH < text.length && lastSpace > LENGTH - 20 ? from + lastSpace : from + LENGTH;
  const shown: Snippet = { snippet: "", highlights: [] };
  let copied = from;
  const copyTo = (end: number): number => {
    shown.snippet += text.slice(copied, end).replace(/\n/g, (_, at: number) => breakAt(text, copied + at));
    copied = end;
    return shown.snippet.length;
  };
  for (const word of found) {
    if (word.start < from || word.end > to) continue;
    // The characters of a Chinese or Japanese word are found one by one.
    const begun = word.start === copied ? shown.highlights.pop()?.[0] : undefined;
    shown.highlights.push([begun ?? copyTo(word.start), copyTo(word.end)]);
  }
  copyTo(to);
  return shown;
}
