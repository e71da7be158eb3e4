import { scanWords } from "../text/words.ts";

export interface Snippet {
  /** Plain text. */
  snippet: string;
  /** The start and end of each query word in `snippet`. */
  highlights: [start: number, end: number][];
}

const LENGTH = 220;
const LEAD = 50;

/** The stretch of text that holds the most different query terms. */
export function snippetOf(text: string, terms: ReadonlySet<string>): Snippet {
  const found: { term: string; start: number; end: number }[] = [];
  scanWords(text, ({ term }, start, end) => {
    if (terms.has(term)) found.push({ term, start, end });
  });
  let [best, most] = [0, 0];
  found.forEach(({ start }, i) => {
    const near = found.slice(i, i + 12).filter(({ end }) => end <= start + LENGTH - LEAD);
    const different = new Set(near.map(({ term }) => term)).size;
    if (different > most) [best, most] = [start, different];
  });
  const from = best <= LEAD ? 0 : Math.min(best, text.indexOf(" ", best - LEAD) + 1 || best);
  const to = from + LENGTH >= text.length ? text.length : Math.max(text.lastIndexOf(" ", from + LENGTH), best + LEAD);
  return {
    snippet: text.slice(from, to).replaceAll("\n", " "),
    highlights: found
      .filter(({ start, end }) => start >= from && end <= to)
      .map(({ start, end }) => [start - from, end - from]),
  };
}
