import { isUnsettled } from "../lane/census.ts";
import type { UrlRecord } from "../lane/events.ts";
import { WORKING_SET } from "../lane/working-set.ts";
import type { CrawlSession } from "../session/session.ts";
import { walk } from "../session/walk.ts";
import { IndexPolicy } from "./index-policy.ts";

async function mend({ lane, pending }: CrawlSession, policy: IndexPolicy, record: UrlRecord): Promise<void> {
  const { outcome, page, detail } = record.visit!;
  if (isUnsettled(record.visit!) || (await policy.dropSessionId(record))) return;
  if (outcome === "gone" && (await lane.census.isHeld("digest", page!.digest))) policy.skip(record, "gone", detail);
  const hasLostOriginal = outcome === "duplicate" && !(await policy.hasOriginal(record));
  const hasLostDocument = outcome === "indexed" && !(await lane.census.isHeld("document", page!.document!));
  if (hasLostOriginal || hasLostDocument) pending.askAgain(record);
}

/**
 * Mends what changes to some URLs mean for others, so that each text on a site has one result. Spilled pages are looked
 * at only after a change that matters to one. False if there is more to do, once `repeats` have been fetched.
 */
export async function reconcile(session: CrawlSession, repeats: Set<string>): Promise<boolean> {
  const { lane } = session;
  const policy = new IndexPolicy(session);
  const versionOf = async (): Promise<string> => `${await lane.census.lastDisturbance()} ${lane.sessionIds.learnt}`;
  const version = await versionOf();
  const isDone = await walk(session, {
    name: "reconcile",
    version,
    wants: ({ concern }) => concern === "dependent",
    mustPause: () => repeats.size > WORKING_SET.recalled,
    async work(records) {
      for (const record of records) if (lane.isDependent(record)) await mend(session, policy, record);
    },
  });
  return isDone && (await versionOf()) === version;
}
