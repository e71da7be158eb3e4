import { readCopy } from "../../page/copy.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import type { UrlRecord } from "../lane/lane.ts";
import { ranksLinks } from "../lane/load.ts";
import { analysePage } from "../visit/analyse.ts";
import { IndexPolicy } from "../visit/index-policy.ts";
import { COMMIT_BYTES, type CrawlSession } from "./session.ts";

const PAGES_AT_ONCE = 64;

/** Scores a lane's pages again from their copies, for as long as the turn lasts. True when none is left. */
export async function rescoreLane(session: CrawlSession): Promise<boolean> {
  const { platform, topic, scoring, lane, pending } = session;
  const policy = new IndexPolicy(topic, scoring, pending);
  const isStale = ({ url, visit }: UrlRecord): boolean =>
    visit?.page !== undefined && visit.page.scoring !== scoring.version && visit.outcome !== "gone" && lane.owns(url);
  const stale = [...lane.urls.values()].filter(isStale);
  for (let start = 0; start < stale.length; start += PAGES_AT_ONCE) {
    if (!session.hasTime) return false;
    const pages = stale.slice(start, start + PAGES_AT_ONCE);
    const analyses = await mapConcurrently(pages, 16, async ({ url, visit }) => {
      const { copy } = visit!.page!;
      return platform.compute(analysePage, {
        raw: { url, type: copy.type, body: await readCopy(platform.blobs, copy) },
        profile: scoring.profile,
        withFeatures: ranksLinks(topic),
        isStored: true,
      });
    });
    analyses.forEach((analysed, i) => {
      const record = pages[i]!;
      const visit = record.visit!;
      const { copy, robots, firstAt } = visit.page!;
      const verdict =
        "unreadable" in analysed
          ? { ...visit, page: { ...visit.page!, scoring: scoring.version } }
          : policy.decide(record, analysed, { copy, robots, firstAt });
      pending.record({ ...verdict, kind: "visited", url: record.url, freshness: visit.freshness });
    });
    if (pending.bytes > COMMIT_BYTES || pending.contents.events.length > 5000) await session.commit();
  }
  return true;
}
