import type { Found, LaneEvent } from "../lane/events.ts";
import { HOLDINGS } from "../lane/events.ts";
import type { Handover } from "../lane/exchange.ts";
import { readEvents } from "../lane/journal.ts";
import type { Places } from "../spill/spill.ts";
import { recallChains, recallHolder, recallUrls } from "./recall.ts";
import type { CrawlSession } from "./session.ts";

/** The sender does not know which of its links this lane has seen. */
function receiveLinks(session: CrawlSession, found: Found, places: Places): void {
  const { lane, pending } = session;
  const isNews = found.urls.map(
    (url) => found.depth === 0 || !lane.has(url, places) || (lane.model && session.isWaiting(url, places)),
  );
  const urls = found.urls.filter((_, at) => isNews[at]);
  pending.found({ ...found, urls, priorities: found.priorities?.filter((_, at) => isNews[at]) }, places);
}

async function receive(session: CrawlSession, events: LaneEvent[]): Promise<void> {
  const { lane, pending, loaded } = session;
  const founds = events.filter((event) => event.kind === "found");
  const visits = events.filter((event) => event.kind === "visited");
  const seeds = founds.flatMap(({ depth, urls }) => (depth === 0 ? urls : []));
  await recallChains(pending, seeds);
  await recallUrls(pending, [
    ...visits.map(({ url }) => url),
    ...founds.flatMap(({ dates }) => Object.keys(dates ?? {})),
  ]);
  for (const { page } of visits)
    for (const holding of page?.document === undefined ? [] : HOLDINGS)
      await recallHolder(pending, holding, page![holding]!);
  const places = await lane.locate(founds.flatMap(({ urls }) => urls));
  for (const event of events) {
    if (event.kind === "found") receiveLinks(session, event, places);
    else pending.record(event);
    if (event.kind === "visited") loaded.scheduler?.scheduler.consider(lane.urls.get(event.url)!);
  }
  // Pages from a backup may have been measured by other terms.
  if (visits.length > 0) session.state = { ...session.state, passes: undefined };
}

/** Takes in other lanes' links and a backup's pages. */
export async function receiveHandovers(session: CrawlSession, handovers: (Handover & { sk: string })[]): Promise<void> {
  for (const { sk, events } of handovers) {
    // A lane of format 1 is upgraded in memory.
    if (session.lane.isFull && session.state.format) await session.checkpoint();
    await receive(session, await readEvents(session.platform, events));
    session.pending.contents.received.push(sk);
  }
}
