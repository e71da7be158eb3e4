import { createHash } from "node:crypto";
import { packCopy } from "../../page/copy.ts";
import { type Content, contentOf, type Page } from "../../page/page.ts";
import { type RawPage, readPage } from "../../page/read.ts";
import type { Step } from "../../ports/platform.ts";
import { type Fingerprint, fingerprintOf } from "../../text/fingerprint.ts";
import { reasonOf } from "../../text/refusal.ts";
import { wordsOf } from "../../text/words.ts";
import { measure, type TopicProfile } from "../../topic/scoring.ts";
import type { Similarity } from "../../topic/similarity.ts";
import { skeletonOf } from "../frontier/traps.ts";
import { type PageFeatures, pageFeaturesOf } from "../links/page-features.ts";

export interface Analysed extends Pick<Page, "canonical" | "refresh" | "feeds" | "noindex"> {
  content: Content;
  similarity: Similarity;
  digest: string;
  skeleton: number;
  fingerprint: Fingerprint;
  links: string[];
  features?: PageFeatures;
  /** The copy to keep, unless it is kept already. */
  packed?: Uint8Array;
}

export interface Analysis {
  raw: RawPage;
  profile: TopicProfile;
  /** Features are extracted only where links are ranked. */
  withFeatures?: boolean;
  isStored?: boolean;
}

/** The pure step from a page's bytes to all that a crawl needs of it. */
export const analysePage: Step<Analysis, Analysed | { unreadable: string }> = {
  name: "crawl.analyse",
  async run({ raw, profile, withFeatures, isStored }) {
    let page: Page;
    try {
      page = await readPage(raw);
    } catch (error) {
      // Whatever a page does to the parser, it must not hold up the rest of the crawl.
      return { unreadable: reasonOf(error) };
    }
    const { canonical, refresh, feeds, noindex } = page;
    const content = contentOf(page);
    const words = wordsOf(content.text);
    const digest = createHash("sha1").update(content.title).update(content.text).digest("base64").slice(0, 12);
    return {
      canonical,
      refresh,
      feeds,
      noindex,
      content,
      similarity: measure(profile, content, words),
      digest,
      skeleton: skeletonOf(raw.url, words, digest),
      fingerprint: fingerprintOf(words),
      links: [...new Set(page.links.map((link) => link.url))],
      features: withFeatures ? pageFeaturesOf(page, words) : undefined,
      packed: isStored ? undefined : packCopy(raw.body),
    };
  },
};
