import { createHash } from "node:crypto";
import { packCopy } from "../page/copy.ts";
import { type Content, contentOf, type Page } from "../page/page.ts";
import { type RawPage, readPage } from "../page/read.ts";
import type { Step } from "../ports/platform.ts";
import { type Fingerprint, fingerprintOf } from "../text/fingerprint.ts";
import { Refusal } from "../text/refusal.ts";
import { wordsOf } from "../text/words.ts";
import { matcherFor, type Similarity, type TopicTerms } from "../topic/similarity.ts";

export interface Analysed extends Pick<Page, "canonical" | "refresh" | "feeds" | "noindex"> {
  content: Content;
  similarity: Similarity;
  /** The same for pages with the same words. */
  digest: string;
  fingerprint: Fingerprint;
  links: string[];
  packed: Uint8Array;
}

/** The pure step from a page's bytes to all that a crawl needs of it. */
export const analysePage: Step<{ raw: RawPage; terms: TopicTerms }, Analysed | { unreadable: string }> = {
  name: "crawl.analyse",
  async run({ raw, terms }) {
    let page: Page;
    try {
      page = await readPage(raw);
    } catch (error) {
      if (error instanceof Refusal) return { unreadable: error.message };
      throw error;
    }
    const { canonical, refresh, feeds, noindex } = page;
    const content = contentOf(page);
    const words = wordsOf(content.text);
    return {
      canonical,
      refresh,
      feeds,
      noindex,
      content,
      similarity: matcherFor(terms).similarity(wordsOf(content.title), words),
      digest: createHash("sha1").update(content.title).update(content.text).digest("base64").slice(0, 12),
      fingerprint: fingerprintOf(words),
      links: [...new Set(page.links.map((link) => link.url))],
      packed: packCopy(raw.body),
    };
  },
};
