import { hashText } from "../../text/hash.ts";
import { scopeKeyOf } from "../../topic/definition.ts";
import { isSiteSearch } from "../../topic/site-search.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import type { UrlRecord, Visited } from "../lane/events.ts";
import { looseTermsIn } from "../lane/loose-terms.ts";
import { IndexPolicy } from "../visit/index-policy.ts";
import { analyseCopy, embed } from "../visit/reading.ts";
import type { CrawlSession } from "./session.ts";
import { walk } from "./walk.ts";

/** A verdict that is the same as before must not pass for progress. */
const summaryOf = ({ outcome, page }: Visited): string =>
  [outcome, page?.document, page?.score, page?.scoring, page?.embedding?.model].join(" ");

/** Reads pages from their copies, and decides on them as if they had just been fetched. */
async function decideAgain(session: CrawlSession, policy: IndexPolicy, records: UrlRecord[]): Promise<void> {
  const { scoring, model, pending, platform } = session;
  const analyses = await mapConcurrently(records, 16, async ({ url, visit }) => {
    const analysed = await analyseCopy(session, url, visit!.page!.copy);
    return analysed.kind === "page" ? policy.prepare(url, await embed(session, url, analysed)) : undefined;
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

/**
 * Reads again the pages that were measured by other terms, or without the model. True when none is left. Sitemaps and
 * feeds have no copies, so after a change of scope the next run reads them afresh.
 */
export async function remeasureLane(session: CrawlSession): Promise<boolean> {
  const { scoring, model, topic, pending, state } = session;
  const policy = new IndexPolicy(session, { keepsResults: true });
  const scope = hashText(scopeKeyOf(topic));
  const isStale = ({ visit }: UrlRecord): boolean =>
    visit!.page !== undefined &&
    (visit!.page.scoring !== scoring.measuring || (model !== undefined && visit!.page.embedding?.model !== model.id));
  const isDone = await walk(session, {
    name: "measure",
    version: `${scoring.measuring} ${model?.id}`,
    work(records) {
      for (const record of (state.scope ?? scope) === scope ? [] : records) {
        const { outcome, freshness } = record.visit!;
        if (outcome === "listing" && freshness.at > 0) pending.check(record, { at: 0, speedup: 0 });
      }
      return decideAgain(session, policy, records.filter(isStale));
    },
  });
  if (isDone) session.state = { ...session.state, scope };
  return isDone;
}

/** Revises every verdict by a new classifier. Only the pages that it admits are read. True when none is left. */
export async function reviseLane(session: CrawlSession): Promise<boolean> {
  // Pages from a backup may have come in since the lane was last measured.
  if (!(await remeasureLane(session))) return false;
  session.retrain();
  const policy = new IndexPolicy(session);
  const isDone = await walk(session, {
    name: "revise",
    version: `${session.scoring.version} ${session.state.revisedAt}`,
    async work(records) {
      const admitted: UrlRecord[] = [];
      for (const record of records)
        if (record.visit!.page && (await policy.revise(record)) === "needs-copy") admitted.push(record);
      await decideAgain(session, policy, admitted);
    },
  });
  if (!isDone) return false;
  const looseTerms = await looseTermsIn(session);
  session.state = { ...session.state, revisedAt: session.lane.census.pages, looseTerms };
  return true;
}

/** Whether the lane has grown by more than this factor since its verdicts were last revised. */
export const hasOutgrown = ({ topic, lane, state }: CrawlSession, factor: number): boolean =>
  !isSiteSearch(topic) && lane.census.pages > (state.revisedAt ?? 0) * factor;
