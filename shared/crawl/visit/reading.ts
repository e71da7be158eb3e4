import type { Failure } from "../../fetch/outcome.ts";
import { type Copy, readCopy } from "../../page/copy.ts";
import { embeddingOf } from "../../topic/measures.ts";
import { ranksLinks } from "../lane/load.ts";
import type { CrawlSession } from "../session/session.ts";
import { type Analysed, analysePage } from "./analyse.ts";
import { computeOrRefuse, type Unreadable } from "./unreadable.ts";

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
