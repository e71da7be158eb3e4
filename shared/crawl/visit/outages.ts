import { DAY } from "../../text/duration.ts";
import { originOf } from "../../text/url.ts";
import type { Hold, UrlRecord } from "../lane/events.ts";
import { hasLivePage, type Lane } from "../lane/lane.ts";
import { WORKING_SET } from "../lane/working-set.ts";
import type { PendingBatch } from "../session/pending-batch.ts";
import { recallFrom } from "../session/recall.ts";
import type { Chunk } from "../spill/chunk.ts";
import { isSameSymptom } from "./symptom.ts";

// An answer that would cost a page its result is first held. When the run has nothing else to fetch, the site's held
// answers are compared: many pages that have turned into one are an outage, and keep their results. Any other is
// believed once other pages of the site have answered well after it, and it has then been given a second time.

/** What lasts this long is how the site now is. */
const LONGEST_OUTAGE_MS = 30 * DAY;
/** Sites do remove and merge pages in numbers, but seldom this share of them at once. */
const NEARLY_ALL = 0.8;
/** How many pages must turn into one: any, by becoming exact copies of each other, or by permanent redirects. */
const MANY = { any: 2, copies: 3, merged: 5 };
const MOST_WITNESSES = 16;
/** An answer is compared with this many of the latest different ones, so that the work stays linear. */
const GROUPS_COMPARED = 50;
/** The search for witnesses ends after reading this many times as many records, as when the whole site is down. */
const SEARCH_FACTOR = 16;

const holdOf = ({ visit }: UrlRecord): Hold => visit!.freshness.hold!;
const isHeld = ({ visit }: UrlRecord): boolean => visit?.freshness.hold !== undefined;
export const isOpen = (record: UrlRecord): boolean =>
  isHeld(record) && ["seen", "probing"].includes(holdOf(record).stage);
const textsOf = (records: UrlRecord[]): number =>
  new Set(records.filter(hasLivePage).map(({ visit }) => visit!.page!.digest)).size;

function groupBySymptom(held: UrlRecord[]): UrlRecord[][] {
  const groups: UrlRecord[][] = [];
  let latest: UrlRecord[][] = [];
  for (const record of held) {
    const group = latest.find(([first]) => isSameSymptom(holdOf(first!).symptom, holdOf(record).symptom)) ?? [];
    if (group.push(record) === 1) groups.push(group);
    latest = [group, ...latest.filter((other) => other !== group)].slice(0, GROUPS_COMPARED);
  }
  return groups;
}

/** `siteTexts` is how many different pages the site had, where all of them are in memory. */
async function isOutage(lane: Lane, group: UrlRecord[], siteTexts: number | undefined): Promise<boolean> {
  const { census, urls } = lane;
  const { kind, digest = "", title } = holdOf(group[0]!).symptom;
  const origin = originOf(group[0]!.url);
  const holder = urls.get(census.holders.digest.get(digest) ?? "");
  const shown = holder && !isHeld(holder) ? holder : undefined;
  const lost = Math.max(textsOf(group), siteTexts === undefined ? await census.pagesOf(origin, title) : 0);
  const others = (siteTexts ?? (await census.pagesOf(origin))) - (shown ? 1 : 0);
  const isNearlyAll = lost > 0 && lost >= NEARLY_ALL * others;
  if (lost >= MANY.any && isNearlyAll) return true;
  if (kind === "final") return digest !== "" && lost >= MANY.merged;
  const areCopies = kind === "page" && digest !== "" && group.every((it) => holdOf(it).symptom.digest === digest);
  return lost >= (areCopies ? MANY.copies : MANY.any) || (shown?.depth === 0 && isNearlyAll);
}

/** The site's first page, and the neighbours in URL order of those in doubt, since a site goes down by folders. */
function witnessesFor(doubted: UrlRecord[], unheld: UrlRecord[]): UrlRecord[] {
  const answering = unheld.filter(({ visit }) => !visit!.freshness.missed);
  const candidates = answering.length > 0 ? answering : unheld;
  const sorted = [...doubted, ...candidates].sort((a, b) => (a.url < b.url ? -1 : 1));
  const neighbours = sorted.flatMap((record, at) => (isHeld(record) ? [sorted[at - 1], sorted[at + 1]] : []));
  const chosen = [candidates[0], ...neighbours].flatMap((record) => (record && !isHeld(record) ? record : []));
  return [...new Set(chosen)].slice(0, MOST_WITNESSES);
}

async function reviewSite(pending: PendingBatch, records: UrlRecord[], isWhole: boolean, now: number): Promise<void> {
  const setStage = (record: UrlRecord, stage: Hold["stage"]): void => {
    const hold = { ...holdOf(record), stage };
    pending.check(record, { ...record.visit!.freshness, at: now, hold, again: stage === "believed" || undefined });
    if (stage === "kept") pending.count({ url: record.url, outcome: "failed", detail: keptBecause(hold) });
  };
  const groups = groupBySymptom(records.filter(isHeld));
  const siteTexts = isWhole ? textsOf(records) : undefined;
  const down = new Set<UrlRecord>();
  for (const group of groups)
    if (await isOutage(pending.lane, group, siteTexts)) for (const record of group) down.add(record);
  const doubted: UrlRecord[] = [];
  for (const record of records.filter(isOpen)) {
    if (now - holdOf(record).since >= LONGEST_OUTAGE_MS) setStage(record, "believed");
    else if (down.has(record)) setStage(record, "kept");
    else doubted.push(record);
  }
  if (doubted.length === 0) return;
  const unheld = records.filter((record) => hasLivePage(record) && !isHeld(record));
  const probedAt = doubted.find((record) => holdOf(record).stage === "probing")?.visit?.freshness.at;
  if (probedAt === undefined && unheld.length > 0) {
    for (const witness of witnessesFor(doubted, unheld)) pending.askAgain(witness);
    for (const record of doubted) setStage(record, "probing");
    return;
  }
  const answeredSince = ({ visit }: UrlRecord): boolean => visit!.freshness.at > probedAt! && !visit!.freshness.missed;
  // After a redesign the witnesses are held too, but each shows a page of its own.
  const changedWitnesses = groups.filter(([first, other]) => !other && answeredSince(first!)).length;
  const isUp = unheld.length === 0 ? down.size === 0 : unheld.some(answeredSince) || changedWitnesses >= 2;
  for (const record of doubted) setStage(record, isUp ? "believed" : "kept");
}

export const keptBecause = ({ reason }: Hold): string => `the site seems to be down (${reason})`;

/** Recalls all of a small site, and then gives true. Of a large one, it recalls some held pages and some others. */
async function recallSite(pending: PendingBatch, origin: string): Promise<boolean> {
  const { witnesses } = WORKING_SET;
  const met = { held: 0, others: 0, all: 0 };
  const isWanted = (record: UrlRecord): boolean =>
    originOf(record.url) === origin &&
    ++met.all > 0 &&
    (isHeld(record) ? ++met.held : hasLivePage(record) ? ++met.others : Infinity) <= witnesses;
  for await (const chunk of pending.lane.spill.visitsTo(origin)) {
    await recallFrom(pending, chunk, isWanted);
    if (met.others > witnesses || met.all > SEARCH_FACTOR * witnesses) return false;
  }
  return met.held <= witnesses;
}

/** The records that must stay in memory until the next review: those being probed, and their sites' later answers. */
export function underReview(lane: Lane): UrlRecord[] {
  const probed = [...lane.visited()].filter(({ visit }) => visit!.freshness.hold?.stage === "probing");
  const sites = new Map(probed.map(({ url, visit }) => [originOf(url), { at: visit!.freshness.at, answers: 0 }]));
  const answers = [...lane.visited()].filter(({ url, visit }) => {
    const site = sites.get(originOf(url));
    return site && visit!.freshness.at > site.at && ++site.answers <= 2 * MOST_WITNESSES;
  });
  return [...probed, ...answers];
}

/**
 * Takes held answers one stage on, as many as fit in memory. The pages that must be asked for again are marked so.
 * True if no answer is left open.
 */
export async function reviewHolds(pending: PendingBatch, now: number): Promise<boolean> {
  const { lane } = pending;
  const open = (): UrlRecord[] => [...lane.visited()].filter(isOpen);
  const spilled = (): Chunk[] => [...lane.spill.chunks.values()].filter(({ concern }) => concern === "held");
  let room = WORKING_SET.links - open().length;
  for (const chunk of spilled()) {
    if (room <= 0) break;
    room -= chunk.live;
    await recallFrom(pending, chunk);
  }
  const sites = new Map<string, { records: UrlRecord[]; isWhole: boolean }>();
  for (const origin of new Set(open().map(({ url }) => originOf(url)))) {
    sites.set(origin, { records: [], isWhole: await recallSite(pending, origin) });
    if (lane.isFull) break;
  }
  if (sites.size > 0) for (const record of lane.visited()) sites.get(originOf(record.url))?.records.push(record);
  for (const { records, isWhole } of sites.values())
    await reviewSite(
      pending,
      records.sort((a, b) => a.order - b.order),
      isWhole,
      now,
    );
  return open().length + spilled().length === 0;
}
