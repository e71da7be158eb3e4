import { isBetter } from "../frontier/frontier.ts";
import { rankOf } from "../frontier/rank.ts";
import { crawlFolder } from "../keys.ts";
import type { Criteria } from "../lane/classification.ts";
import type { StoredRecord, UrlRecord } from "../lane/events.ts";
import { type Lane, redirectChainOf } from "../lane/lane.ts";
import { trainingSetOf } from "../lane/training.ts";
import { WORKING_SET } from "../lane/working-set.ts";
import type { Concern, Leaving } from "../spill/chunk.ts";
import { isOpen, underReview } from "../visit/outages.ts";

type Context = Omit<Criteria, "classifier">;

/** The records that stay in memory whatever their rank, because they are read without being recalled. */
function pinnedIn({ lane, topic, scoring }: Context): Set<UrlRecord> {
  const { examples, sample } = trainingSetOf(lane, topic, scoring);
  const pinned = new Set([...examples.values(), ...sample, ...underReview(lane)]);
  for (const record of lane.urls.values()) {
    if (record.visit?.freshness.again) pinned.add(record);
    if (record.depth > 0) continue;
    for (const url of redirectChainOf(lane, record.url)) if (lane.urls.has(url)) pinned.add(lane.urls.get(url)!);
  }
  return pinned;
}

const concernOf = (lane: Lane, record: UrlRecord): Concern | undefined =>
  isOpen(record) ? "held" : lane.isDependent(record) ? "dependent" : undefined;

/** Moves all but the pinned records and the best links from memory to the spill, and gives those that stay. */
export async function evict(context: Context): Promise<StoredRecord[]> {
  const { lane, topic } = context;
  const pinned = pinnedIn(context);
  await lane.census.lastDisturbance();
  const [staying, links, pages]: [StoredRecord[], Leaving[], Leaving[]] = [[], [], []];
  for (const record of lane.urls.values()) {
    if (pinned.has(record)) staying.push(lane.stored(record));
    else if (lane.owns(record.url)) {
      const { priority, order } = rankOf(lane, topic, record);
      const leaving = { priority, order, record: lane.stored(record), concern: concernOf(lane, record) };
      (record.visit ? pages : links).push(leaving);
    }
  }
  links.sort((a, b) => (isBetter(a, b) ? -1 : 1));
  for (const { record } of links.splice(0, WORKING_SET.links)) staying.push(record);
  await lane.spill.add(crawlFolder(topic.id), links.concat(pages), lane.census.unspilled);
  lane.restart(lane.save(), staying);
  return staying;
}
