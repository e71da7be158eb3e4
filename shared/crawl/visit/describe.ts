import { type Copy, readCopy } from "../../page/copy.ts";
import { contentOf } from "../../page/page.ts";
import { type RawPage, readPage } from "../../page/read.ts";
import type { Platform, Step } from "../../ports/platform.ts";
import { type Explanation, matcherFor, type TopicTerms } from "../../topic/similarity.ts";
import { computeOrRefuse } from "./unreadable.ts";

/** What a person needs to see of a page to follow a verdict on it. */
export interface Description extends Pick<Explanation, "terms"> {
  title: string;
  /** How its main text begins. */
  excerpt: string;
}

const EXCERPT_LENGTH = 280;

export const describePage: Step<{ raw: RawPage; terms: TopicTerms }, Description> = {
  name: "crawl.describe",
  async run({ raw, terms }) {
    const { title, text } = contentOf(await readPage(raw));
    const body = (text.startsWith(`${title}\n`) ? text.slice(title.length + 1) : text).replaceAll("\n", " ");
    const excerpt = body.length > EXCERPT_LENGTH ? `${body.slice(0, EXCERPT_LENGTH).replace(/ \S*$/, "")}…` : body;
    return { title, excerpt, terms: matcherFor(terms).explain(title, text).terms };
  },
};

export async function describeCopy(
  platform: Platform,
  terms: TopicTerms,
  url: string,
  copy: Copy,
): Promise<Description> {
  const raw = { url, type: copy.type, body: await readCopy(platform.blobs, copy) };
  const described = await computeOrRefuse(platform, describePage, { raw, terms });
  return "reason" in described ? { title: "", excerpt: "", terms: [] } : described;
}
