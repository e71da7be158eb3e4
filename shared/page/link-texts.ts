import { hashText } from "../text/hash.ts";
import { offsetsOf, type Passage } from "./passages.ts";

/** What a page calls another, by `targetOf` that one's address, and the numbers of the passages that link to it. */
export type LinkText = [target: number, words: string, passages: number[]];

const MOST_TARGETS = 500;
const MOST_PASSAGES = 20;
/** A longer link is a whole card or paragraph. */
const LONGEST_TEXT = 100;
const LONGEST_IN_ALL = 300;

/** 31 bits of the hash of an address, which is what fits a position in the index. */
export const targetOf = (hash: number): number => hash & 0x7fffffff;

/** Those of the main text, in rising order of target. A menu says the same on every page. */
export function linkTextsOf(
  links: { url: string; text: string; block: number }[],
  blocks: { text: string; main: boolean }[],
  passages: Passage[],
): LinkText[] {
  const offsets = offsetsOf(blocks);
  const byUrl = new Map<string, LinkText>();
  let passage = 0;
  for (const { url, text, block } of links) {
    if (!blocks[block]?.main || !text || text.length > LONGEST_TEXT) continue;
    while (passage < passages.length && passages[passage]!.start <= offsets[block]!) passage++;
    const known = byUrl.get(url);
    if (!known) {
      if (byUrl.size < MOST_TARGETS) byUrl.set(url, [targetOf(hashText(url)), text, [passage]]);
      continue;
    }
    if (known[1].length < LONGEST_IN_ALL && !known[1].includes(text)) known[1] += ` ${text}`;
    if (known[2].length < MOST_PASSAGES && known[2].at(-1) !== passage) known[2].push(passage);
  }
  return [...byUrl.values()].sort((a, b) => a[0] - b[0]);
}
