import { idfOf } from "../../lexicon/idf.ts";
import { type Block, contentOf, type Link, type Page } from "../../page/page.ts";
import { type Word, wordsOf } from "../../text/words.ts";
import { type NounSense, nounSenseOf } from "./concepts.ts";
import { distinct, isContentWord, slotOf, slotsOf } from "./slots.ts";
import { slugOf } from "./url-words.ts";

/** What a page says of one link. Words are given by their slots. */
export interface Mention {
  url: string;
  anchor: number[];
  /** What the sentence model reads: the anchor, or the text around one that says nothing. */
  text?: string;
  sense?: NounSense;
  /** The words on either side. */
  around?: number[];
  /** How often the page uses the anchor's words. */
  repeats?: number;
  inMenu?: true;
}

/** What a page says about itself and about its links. It is stored in the journal as JSON, so it is kept small. */
export interface PageFeatures {
  /** The slots of its top words, and their TF-IDF in whole numbers. */
  words: number[];
  weights: number[];
  title?: NounSense;
  /** Its title, as an anchor would give it. */
  name?: string;
  /** Each URL that it links to, once. */
  links: Mention[];
}

interface Usage {
  count: number;
  idf: number;
}

const PAGE_WORDS = 128;
/** Past this, a word's rarity in the dictionary says no more: names would outweigh the subject's own words. */
const MOST_IDF = 8;
const ANCHOR_WORDS = 10;
const AROUND_CHARACTERS = 80;
const TEXT_CHARACTERS = 80;
const AROUND_WORDS = 6;
/** A page with more links is a list, and the rest are ranked by their anchors alone. */
const LINKS_IN_FULL = 200;
const SAYS_NOTHING = /^\W*((read|learn|see|view|click|continue|more|here|next|prev(ious)?|link|details|reading)\W*)*$/i;

/** Of several links to one URL, the best to go by: 0 for one in a menu, 1 for one with no words, and 2 with them. */
export const prominenceOf = ({ inMenu, anchor }: Mention): number => (inMenu ? 0 : anchor.length > 0 ? 2 : 1);

function usageOf(words: Word[]): Map<number, Usage> {
  const usage = new Map<number, Usage>();
  for (const word of words) {
    if (!isContentWord(word)) continue;
    const known = usage.get(slotOf(word.hash));
    if (known) known.count++;
    else usage.set(slotOf(word.hash), { count: 1, idf: idfOf(word) });
  }
  return usage;
}

function topWords(usage: Map<number, Usage>): Pick<PageFeatures, "words" | "weights"> {
  const least = usage.size > 2 * PAGE_WORDS ? 2 : 1;
  const weighed: { slot: number; weight: number }[] = [];
  for (const [slot, { count, idf }] of usage) {
    if (count >= least) weighed.push({ slot, weight: 2 * Math.log1p(count) * Math.min(idf, MOST_IDF) });
  }
  const kept = weighed.sort((a, b) => b.weight - a.weight).slice(0, PAGE_WORDS);
  return { words: kept.map(({ slot }) => slot), weights: kept.map(({ weight }) => Math.ceil(weight)) };
}

function wordsAround(text: string, anchor: string): number[] {
  const start = Math.max(0, text.indexOf(anchor));
  const end = start + anchor.length;
  const before = slotsOf(text.slice(Math.max(0, start - AROUND_CHARACTERS), start)).slice(-AROUND_WORDS);
  return before.concat(slotsOf(text.slice(end, end + AROUND_CHARACTERS)).slice(0, AROUND_WORDS));
}

/** The text that leads up to a link, as a teaser does to "Read more". */
function leadTo({ text, block, url }: Link, blocks: Block[]): string {
  const own = blocks[block]?.text ?? "";
  const before = own.slice(0, Math.max(0, own.indexOf(text)));
  return slotsOf(before).length > 0 ? before.slice(-TEXT_CHARACTERS).trim() : slugOf(url);
}

/** A title without the name of its site. */
export const nameIn = (title: string): string => title.split(/ [-–—·|] /, 1)[0]!.slice(0, TEXT_CHARACTERS);

/** Runs on a worker thread, as part of a page's analysis. `words` are those of its main text. */
export function pageFeaturesOf(page: Page, words = wordsOf(contentOf(page).text)): PageFeatures {
  const { title, blocks, links } = page;
  const usage = usageOf(wordsOf(title).concat(words));
  const idfOnPage = (slot: number): number => usage.get(slot)?.idf ?? 0;

  const best = new Map<string, { link: Link; mention: Mention }>();
  for (const link of links) {
    const isBlank = link.text.length < 30 && SAYS_NOTHING.test(link.text);
    const anchor = isBlank ? [] : distinct(slotsOf(link.text)).slice(0, ANCHOR_WORDS);
    const text = anchor.length > 0 ? link.text.slice(0, TEXT_CHARACTERS) : undefined;
    const mention: Mention = { url: link.url, anchor, text, inMenu: blocks[link.block]?.main === false || undefined };
    const earlier = best.get(link.url);
    if (!earlier || prominenceOf(mention) > prominenceOf(earlier.mention)) best.set(link.url, { link, mention });
  }
  const inText = [...best.values()].filter(({ mention }) => !mention.inMenu);
  for (const { link, mention } of inText.slice(0, LINKS_IN_FULL)) {
    const counts = mention.anchor.map((slot) => usage.get(slot)?.count ?? 0);
    mention.sense = nounSenseOf(counts.length > 0 ? link.text : slugOf(link.url), idfOnPage);
    mention.around = wordsAround(blocks[link.block]?.text ?? "", link.text);
    mention.text ??= leadTo(link, blocks);
    mention.repeats = counts.length > 0 ? Math.min(...counts) : 0;
  }
  const mentions = [...best.values()].map(({ mention }) => mention);
  return { ...topWords(usage), title: nounSenseOf(title, idfOnPage), name: nameIn(title), links: mentions };
}
