import { LRUCache } from "lru-cache";

/** Runs of letters or digits. Names are compared as written, since stemming would blur model numbers. */
export function tokensOf(name: string): string[] {
  const lower = name.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower.match(/[a-z]+|\d+/g) ?? [];
  return (
    lower
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/\p{L}+|\p{N}+/gu) ?? []
  );
}

/** A page's titles are compared with many of its elements. */
const titleWords = new LRUCache<string, Set<string>>({ max: 16, memoMethod: (title) => new Set(tokensOf(title)) });

/** From 0 to 1, how much a text is one of these titles, which may add the shop's name and slogan to it. */
export function likeness(text: string, titles: string[]): number {
  const words = new Set(tokensOf(text));
  let best = 0;
  for (const title of titles) {
    const wanted = titleWords.memo(title);
    let shared = 0;
    for (const word of words) if (wanted.has(word)) shared++;
    if (shared > 0) best = Math.max(best, (shared / words.size) ** 0.7 * (shared / wanted.size) ** 0.3);
  }
  return best;
}
