import { createHash } from "node:crypto";
import { type Login, loginsIn } from "../../fetch/login.ts";
import type { Failure } from "../../fetch/outcome.ts";
import { packCopy } from "../../page/copy.ts";
import { type Content, contentOf, type Page } from "../../page/page.ts";
import { type RawPage, readFetchedPage, readPage } from "../../page/read.ts";
import type { MayNeedScripts } from "../../page/shell.ts";
import type { Step } from "../../ports/platform.ts";
import { type Fingerprint, fingerprintOf } from "../../text/fingerprint.ts";
import { reasonOf } from "../../text/refusal.ts";
import { wordsOf } from "../../text/words.ts";
import { type Measures, type Measuring, measure } from "../../topic/measures.ts";
import { type Skeleton, skeletonOf } from "../frontier/traps.ts";
import { type PageFeatures, pageFeaturesOf } from "../links/page-features.ts";
import { isPortal } from "./portal.ts";
import { titleKeyOf } from "./symptom.ts";
import type { Unreadable } from "./unreadable.ts";

export interface Analysed
  extends Skeleton,
    Measures,
    MayNeedScripts,
    Pick<Page, "canonical" | "refresh" | "feeds" | "noindex"> {
  kind: "page";
  content: Content;
  isPortal?: true;
  digest: string;
  title: number;
  fingerprint: Fingerprint;
  links: string[];
  /** The password that its links to its own origin come with, if any. */
  login?: Login;
  features?: PageFeatures;
  /** The copy to keep, unless it is kept already. */
  packed?: Uint8Array;
}

export interface Analysis {
  raw: RawPage;
  profile: Measuring;
  redirected?: boolean;
  /** Features are extracted only where links are ranked. */
  withFeatures?: boolean;
  /** It is a copy that the crawl has kept. */
  isStored?: boolean;
}

/** The pure step from a page's bytes to all that a crawl needs of it. */
export const analysePage: Step<Analysis, Analysed | Unreadable | Failure> = {
  name: "crawl.analyse",
  async run({ raw, profile, redirected, withFeatures, isStored }) {
    let page: (Page | Failure) & MayNeedScripts;
    try {
      page = await (isStored ? readPage(raw) : readFetchedPage({ ...raw, redirected }));
    } catch (error) {
      // Whatever a page does to the parser, it must not hold up the rest of the crawl.
      return { kind: "unreadable", reason: reasonOf(error) };
    }
    if ("reason" in page) return page;
    const { canonical, refresh, feeds, noindex, needsScripts } = page;
    const content = contentOf(page);
    const words = wordsOf(content.text);
    const digest = createHash("sha1").update(content.title).update(content.text).digest("base64").slice(0, 12);
    const links = [...new Set(page.links.map((link) => link.url))];
    return {
      kind: "page",
      canonical,
      refresh,
      feeds,
      noindex,
      needsScripts,
      content,
      ...measure(profile, content, words),
      isPortal: (profile.withWords && isPortal(raw.url, page, content.text)) || undefined,
      digest,
      title: titleKeyOf(raw.url, content.title),
      ...skeletonOf(raw.url, { title: content.title, words, digest, links }),
      fingerprint: fingerprintOf(words),
      links,
      login: loginsIn(page.links.flatMap((link) => link.withLogin ?? []))[new URL(raw.url).origin],
      features: withFeatures ? pageFeaturesOf(page, words) : undefined,
      packed: isStored ? undefined : packCopy(raw.body),
    };
  },
};
