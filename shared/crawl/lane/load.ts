import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../../ports/platform.ts";
import { MINUTE } from "../../text/duration.ts";
import type { Classifier } from "../../topic/classifier.ts";
import { isSiteSearch, type Topic } from "../../topic/definition.ts";
import { type TopicProfile, termsOfTopic } from "../../topic/scoring.ts";
import type { Scheduler } from "../frontier/scheduler.ts";
import { LinkModel } from "../links/model.ts";
import type { HostBackoff } from "../visit/host-backoff.ts";
import { readJournal } from "./journal.ts";
import { Lane, type Share } from "./lane.ts";
import { type JournalPlace, journalsOf, readLanes } from "./state.ts";

export interface LoadedLane {
  lane: Lane;
  /** How many of the journal's commits it has taken in. */
  commits: number;
  /** The last turn's, with the run and settings that it was made for. */
  scheduler?: { for: string; scheduler: Scheduler; backoff: HostBackoff };
  /** The last classifier, with the version of the scoring and the number of pages that it was trained on. */
  trained?: { for: string; pages: number; classifier: Classifier };
  /** Keeps it for the next load. Only for a lane that holds nothing uncommitted. */
  keepWarm(): void;
}

/** So that a turn replays only what other processes have committed since its last one here. */
const warmLanes = perPlatform(() => new LRUCache<string, LoadedLane>({ max: 16, ttl: 5 * MINUTE, ttlAutopurge: true }));

export const ranksLinks = (topic: Topic): boolean => !isSiteSearch(topic) && topic.crawl.order === "best-first";

/** A lane as of `journal`, for the caller alone. One loaded only to be read has no link model. */
export async function loadLane(
  platform: Platform,
  topic: Topic,
  share: Share,
  journal: JournalPlace,
  use: "crawl" | "read",
  profile?: TopicProfile,
): Promise<LoadedLane> {
  const terms = use === "crawl" && ranksLinks(topic) ? termsOfTopic(topic) : undefined;
  const name = JSON.stringify([topic.id, share, journal.id, use, terms, profile?.model, profile?.text]);
  const warm = warmLanes(platform).get(name);
  warmLanes(platform).delete(name);
  const loaded: LoadedLane = warm ?? {
    lane: new Lane(share, terms && new LinkModel(terms, profile?.vector), profile?.model),
    commits: 0,
    keepWarm: () => warmLanes(platform).set(name, loaded),
  };
  for await (const events of readJournal(platform, topic.id, journal, loaded.commits)) {
    for (const event of events) {
      loaded.lane.apply(event);
      if ("url" in event) loaded.scheduler?.scheduler.consider(loaded.lane.urls.get(event.url)!);
    }
    loaded.commits++;
  }
  if (use === "crawl" && loaded.commits !== journal.commits)
    throw new Error(`The crawl journal of "${topic.name}" is incomplete`);
  return loaded;
}

/** Reads from one of a topic's lanes as last committed. `choose` is told how many there are. */
export async function readFromLane<T>(
  platform: Platform,
  topic: Topic,
  choose: (lanes: number) => number,
  read: (lane: Lane) => T | Promise<T>,
): Promise<T> {
  const journals = journalsOf(await readLanes(platform, topic.id));
  const number = choose(journals.length);
  const loaded = await loadLane(platform, topic, { number, of: journals.length }, journals[number]!, "read");
  const value = await read(loaded.lane);
  loaded.keepWarm();
  return value;
}
