import { hashText } from "../text/hash.ts";

/** What a page calls another, by `targetOf` that one's address. */
export type LinkText = [target: number, words: string];

const MOST_TARGETS = 500;
/** A longer link is a whole card or paragraph. */
const LONGEST_TEXT = 100;
const LONGEST_IN_ALL = 300;

/** 31 bits of the hash of an address, which is what fits a position in the index. */
export const targetOf = (hash: number): number => hash & 0x7fffffff;

/** Those of the main text, in rising order of target. A menu says the same on every page. */
export function linkTextsOf(
  links: { url: string; text: string; block: number }[],
  blocks: { main: boolean }[],
): LinkText[] {
  const byUrl = new Map<string, string>();
  for (const { url, text, block } of links) {
    if (!blocks[block]?.main || !text || text.length > LONGEST_TEXT) continue;
    const known = byUrl.get(url);
    if (known === undefined) {
      if (byUrl.size < MOST_TARGETS) byUrl.set(url, text);
    } else if (known.length < LONGEST_IN_ALL && !known.includes(text)) byUrl.set(url, `${known} ${text}`);
  }
  return Array.from(byUrl, ([url, words]): LinkText => [targetOf(hashText(url)), words]).sort((a, b) => a[0] - b[0]);
}
