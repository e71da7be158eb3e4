import { createHash } from "node:crypto";
import { type Login, loginsIn } from "../../fetch/login.ts";
import type { Failure } from "../../fetch/outcome.ts";
import { type Copy, packCopy, readCopy } from "../../page/copy.ts";
import { type Content, contentOf, type Page } from "../../page/page.ts";
import { type RawPage, readFetchedPage, readPage } from "../../page/read.ts";
import type { MayNeedScripts } from "../../page/shell.ts";
import type { Platform, Step } from "../../ports/platform.ts";
import { type Fingerprint, fingerprintOf } from "../../text/fingerprint.ts";
import { Refusal, reasonOf } from "../../text/refusal.ts";
import { wordsOf } from "../../text/words.ts";
import { embeddingOf, type Measures, type Measuring, measure } from "../../topic/measures.ts";
import { type Skeleton, skeletonOf } from "../frontier/traps.ts";
import { ranksLinks } from "../lane/load.ts";
import { type PageFeatures, pageFeaturesOf } from "../links/page-features.ts";
import type { CrawlSession } from "../session/session.ts";
import { isPortal } from "./portal.ts";
import { titleKeyOf } from "./symptom.ts";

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

export interface Unreadable {
  kind: "unreadable";
  reason: string;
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

/** A page that takes too much time or memory is refused alone. */
export function computeOrRefuse<Input, Output>(
  platform: Platform,
  step: Step<Input, Output>,
  input: Input,
): Promise<Output | Unreadable> {
  return platform.compute(step, input).catch((error: unknown) => {
    if (error instanceof Refusal) return { kind: "unreadable", reason: error.message };
    throw error;
  });
}

/** Gives a page its meaning. The model reads each text once, whatever becomes of the topic's terms. */
export async function embed({ model, lane }: CrawlSession, url: string, analysed: Analysed): Promise<Analysed> {
  const before = lane.urls.get(url)?.visit?.page;
  const known = before?.digest === analysed.digest ? before.embedding : undefined;
  const embedding = model && known?.model !== model.id ? await embeddingOf(model, analysed.content) : known;
  return { ...analysed, embedding };
}

export async function analyseCopy(
  { platform, topic, scoring }: Pick<CrawlSession, "platform" | "topic" | "scoring">,
  url: string,
  copy: Copy,
): Promise<Analysed | Unreadable | Failure> {
  const raw = { url, type: copy.type, body: await readCopy(platform.blobs, copy) };
  const analysis = {
    raw,
    profile: scoring.profile,
    withFeatures: ranksLinks(topic),
    isStored: true,
  };
  return computeOrRefuse(platform, analysePage, analysis);
}
