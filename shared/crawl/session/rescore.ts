import { setImmediate } from "node:timers/promises";
import { isSiteSearch } from "../../topic/definition.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import type { Visited } from "../lane/events.ts";
import type { UrlRecord } from "../lane/lane.ts";
import { looseTermsIn } from "../lane/loose-terms.ts";
import { analyseCopy, embed } from "../visit/analyse.ts";
import { IndexPolicy } from "../visit/index-policy.ts";
import { COMMIT_BYTES, type CrawlSession } from "./session.ts";

const PAGES_AT_ONCE = 64;
const EVENTS_PER_COMMIT = 5000;

/** A verdict that is the same as before must not pass for progress. */
const summaryOf = ({ outcome, page }: Visited): string =>
  [outcome, page?.document, page?.score, page?.scoring, page?.embedding?.model].join(" ");

/** Reads pages from their copies, and decides on them as if they had just been fetched. */
async function decideAgain(session: CrawlSession, policy: IndexPolicy, records: UrlRecord[]): Promise<void> {
  const { scoring, model, pending, platform } = session;
  const analyses = await mapConcurrently(records, 16, async ({ url, visit }) => {
    const analysed = await analyseCopy(session, url, visit!.page!.copy);
    return analysed.kind === "page" ? embed(session, url, analysed) : undefined;
  });
  analyses.forEach((analysed, i) => {
    const record = records[i]!;
    const visit = record.visit!;
    const { outcome, detail, freshness, page } = visit;
    const { copy, robots, document, embedding = model && { model: model.id } } = page!;
    // A saved search must take a page that is admitted later in its own run for a new one.
    const firstAt = document === undefined && pending.isOfThisRun(record) ? platform.now() : page!.firstAt;
    const verdict = analysed
      ? policy.decide(record, analysed, { copy, robots, firstAt }, outcome === "gone" ? freshness.at : undefined)
      : { ...visit, page: { ...page!, embedding, scoring: scoring.measuring } };
    const stillGone = outcome === "gone" && { outcome, detail };
    const revised = { ...verdict, ...stillGone, kind: "visited", url: record.url, freshness } as const;
    if (summaryOf(revised) !== summaryOf(visit)) pending.revise(record, revised);
  });
}

/** Goes through pages for as long as the turn lasts, and reads those that `needsCopy`. True when none is left. */
async function walk(
  session: CrawlSession,
  policy: IndexPolicy,
  needsCopy: (record: UrlRecord) => boolean,
): Promise<boolean> {
  const { lane, pending } = session;
  const records = [...lane.visited()].filter(({ visit }) => visit!.page);
  for (let start = 0; start < records.length; start += PAGES_AT_ONCE) {
    const before = pending.contents.events.length;
    await decideAgain(session, policy, records.slice(start, start + PAGES_AT_ONCE).filter(needsCopy));
    // A turn ends only on progress, so that the next gets further.
    const hasProgressed = pending.contents.events.length > before;
    if (hasProgressed && !session.hasTime && start + PAGES_AT_ONCE < records.length) return false;
    if (pending.bytes > COMMIT_BYTES || pending.contents.events.length > EVENTS_PER_COMMIT) await session.commit();
    await setImmediate();
  }
  return true;
}

/** Reads again the pages that were measured by other terms, or without the model. True when none is left. */
export function remeasureLane(session: CrawlSession): Promise<boolean> {
  const { scoring, model } = session;
  return walk(session, new IndexPolicy(session, { keepsResults: true }), ({ visit }) => {
    const page = visit!.page!;
    return page.scoring !== scoring.measuring || (model !== undefined && page.embedding?.model !== model.id);
  });
}

/** Revises every verdict by a new classifier. Only the pages that it admits are read. True when none is left. */
export async function reviseLane(session: CrawlSession): Promise<boolean> {
  // Pages from a backup may have come in since the lane was last measured.
  if (!(await remeasureLane(session))) return false;
  session.retrain();
  const policy = new IndexPolicy(session);
  if (!(await walk(session, policy, (record) => policy.revise(record) === "needs-copy"))) return false;
  session.state = { ...session.state, revisedAt: session.lane.pages, looseTerms: looseTermsIn(session) };
  return true;
}

/** Whether the lane has grown by more than this factor since its verdicts were last revised. */
export const hasOutgrown = ({ topic, lane, state }: CrawlSession, factor: number): boolean =>
  !isSiteSearch(topic) && lane.pages > (state.revisedAt ?? 0) * factor;
