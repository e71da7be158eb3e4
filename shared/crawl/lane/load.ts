import { LRUCache } from "lru-cache";
import { readSlice } from "../../ports/blobs.ts";
import { type Platform, perPlatform } from "../../ports/platform.ts";
import { MINUTE } from "../../text/duration.ts";
import { hashText } from "../../text/hash.ts";
import type { Classifier } from "../../topic/classifier.ts";
import type { Topic } from "../../topic/definition.ts";
import type { TopicProfile } from "../../topic/scoring.ts";
import { isSiteSearch } from "../../topic/site-search.ts";
import type { Scheduler } from "../frontier/scheduler.ts";
import { LinkModel, type LinkModelState } from "../links/model.ts";
import { Spill } from "../spill/spill.ts";
import type { HostBackoff } from "../visit/host-backoff.ts";
import { type Checkpoint, unpackLinkModel } from "./checkpoint.ts";
import { readJournal, unpack } from "./journal.ts";
import { Lane, type Share } from "./lane.ts";
import { type JournalPlace, journalsOf, readLanes } from "./state.ts";

export interface LoadedLane {
  lane: Lane;
  /** How far it has taken in which journal. */
  journal: JournalPlace;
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

/** What a link model must be trained again for. Undefined if links are not ranked. */
export const trainingOf = (topic: Topic, { terms, model, text }: TopicProfile): string | undefined =>
  ranksLinks(topic) ? hashText(JSON.stringify([terms, model, text])).toString(36) : undefined;

export const linkModelOf = ({ terms, vector, model }: TopicProfile, state?: LinkModelState): LinkModel =>
  new LinkModel(terms, vector, model, state);

async function readLane(
  platform: Platform,
  topic: Topic,
  share: Share,
  { checkpoint, training }: JournalPlace,
  profile: TopicProfile | undefined,
): Promise<Lane> {
  const wanted = profile && trainingOf(topic, profile);
  const [saved, learnt] = await Promise.all([
    checkpoint && unpack<Checkpoint>(platform, checkpoint.lane),
    checkpoint?.model && wanted && wanted === training
      ? readSlice(platform.blobs, checkpoint.model).then(unpackLinkModel)
      : undefined,
  ]);
  if (saved && saved.by !== share.number) saved.census.ownPages = 0;
  const model = profile && wanted ? linkModelOf(profile, learnt) : undefined;
  return new Lane(share, new Spill(platform, saved?.spill), model, saved, saved?.records);
}

/** A lane as of `journal`, for the caller alone. Without a `profile` it is only to be read, and has no link model. */
export async function loadLane(
  platform: Platform,
  topic: Topic,
  share: Share,
  journal: JournalPlace,
  profile?: TopicProfile,
): Promise<LoadedLane> {
  const name = JSON.stringify([topic.id, share, profile && [trainingOf(topic, profile)]]);
  const warm = warmLanes(platform).get(name);
  warmLanes(platform).delete(name);
  const loaded: LoadedLane =
    warm?.journal.id === journal.id && warm.journal.commits <= journal.commits
      ? warm
      : {
          lane: await readLane(platform, topic, share, journal, profile),
          journal: { ...journal, commits: 0 },
          keepWarm: () => warmLanes(platform).set(name, loaded),
        };
  for await (const events of readJournal(platform, topic.id, journal, loaded.journal.commits)) {
    for (const event of events) {
      loaded.lane.apply(event);
      if ("url" in event) loaded.scheduler?.scheduler.consider(loaded.lane.urls.get(event.url)!);
    }
    loaded.journal = { ...journal, commits: loaded.journal.commits + 1 };
  }
  if (profile && loaded.journal.commits !== journal.commits)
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
  const loaded = await loadLane(platform, topic, { number, of: journals.length }, journals[number]!);
  const value = await read(loaded.lane);
  loaded.keepWarm();
  return value;
}
