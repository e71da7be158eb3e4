import { mapConcurrently } from "../../work/concurrently.ts";
import { analyseCopy } from "../visit/analyse.ts";
import { IndexPolicy } from "../visit/index-policy.ts";
import { COMMIT_BYTES, type CrawlSession } from "./session.ts";

const PAGES_AT_ONCE = 64;

/** Scores a lane's pages again from their copies, for as long as the turn lasts. True when none is left. */
export async function rescoreLane(session: CrawlSession): Promise<boolean> {
  const { scoring, lane, pending } = session;
  const policy = new IndexPolicy(session);
  const stale = [...lane.visited()].filter(({ visit }) => visit!.page && visit!.page.scoring !== scoring.version);
  for (let start = 0; start < stale.length; start += PAGES_AT_ONCE) {
    if (!session.hasTime) return false;
    const pages = stale.slice(start, start + PAGES_AT_ONCE);
    const analyses = await mapConcurrently(pages, 16, ({ url, visit }) => analyseCopy(session, url, visit!.page!.copy));
    analyses.forEach((analysed, i) => {
      const record = pages[i]!;
      const visit = record.visit!;
      const { copy, robots, firstAt } = visit.page!;
      const { outcome, detail, freshness } = visit;
      const gone = outcome === "gone" ? freshness.at : undefined;
      const verdict =
        analysed.kind === "page"
          ? policy.decide(record, analysed, { copy, robots, firstAt }, gone)
          : { ...visit, page: { ...visit.page!, scoring: scoring.version } };
      const stillGone = outcome === "gone" && { outcome, detail };
      pending.record({ ...verdict, ...stillGone, kind: "visited", url: record.url, freshness });
    });
    if (pending.bytes > COMMIT_BYTES || pending.contents.events.length > 5000) await session.commit();
  }
  return true;
}
