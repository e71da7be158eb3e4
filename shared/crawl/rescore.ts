import { readCopy } from "../page/copy.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { analysePage } from "./analyse.ts";
import { Judge } from "./judge.ts";
import type { Known } from "./lane.ts";
import { ranksLinks } from "./load.ts";
import { COMMIT_BYTES, type Shift } from "./shift.ts";

const PAGES_AT_ONCE = 64;

/** Scores a lane's pages again from their copies, for as long as the turn lasts. True when none is left. */
export async function rescoreLane(shift: Shift): Promise<boolean> {
  const { platform, topic, scoring, lane, harvest } = shift;
  const judge = new Judge(topic, scoring, harvest);
  const isStale = ({ url, visit }: Known): boolean =>
    visit?.page !== undefined && visit.page.scoring !== scoring.version && visit.outcome !== "gone" && lane.owns(url);
  const stale = [...lane.known.values()].filter(isStale);
  for (let start = 0; start < stale.length; start += PAGES_AT_ONCE) {
    if (!shift.hasTime) return false;
    const pages = stale.slice(start, start + PAGES_AT_ONCE);
    const analyses = await mapConcurrently(pages, 16, async ({ url, visit }) => {
      const { copy } = visit!.page!;
      return platform.compute(analysePage, {
        raw: { url, type: copy.type, body: await readCopy(platform.blobs, copy) },
        yardstick: scoring.yardstick,
        withClues: ranksLinks(topic),
        isStored: true,
      });
    });
    analyses.forEach((analysed, i) => {
      const known = pages[i]!;
      const visit = known.visit!;
      const { copy, robots, firstAt } = visit.page!;
      const verdict =
        "unreadable" in analysed
          ? { ...visit, page: { ...visit.page!, scoring: scoring.version } }
          : judge.judge(known, analysed, { copy, robots, firstAt });
      harvest.record({ ...verdict, kind: "visited", url: known.url, freshness: visit.freshness });
    });
    if (harvest.bytes > COMMIT_BYTES || harvest.gathered.events.length > 5000) await shift.commit();
  }
  return true;
}
