import { LRUCache } from "lru-cache";
import type { Role } from "../access/tokens.ts";
import type { Manifest } from "../index/manifest.ts";
import { readManifest } from "../index/reader.ts";
import { editionOf, Snapshot } from "../index/snapshot.ts";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import type { Topic } from "../topic/definition.ts";
import { findTopic, getTopic, listTopics } from "../topic/store.ts";
import type { Searched } from "./all-topics.ts";
import { hidesPaths } from "./file-names.ts";
import { lastKnown, orLastKnown, remember } from "./last-known.ts";

const snapshotsOf = perPlatform(() => new LRUCache<string, Snapshot>({ max: 32 }));

const topicName = (name: string): string => `topic ${name.trim().toLowerCase()}`;

/** A topic's record, also while the store is down. */
export const recallTopic = (platform: Platform, name: string): Promise<Topic | undefined> =>
  orLastKnown(platform, topicName(name), () => findTopic(platform, name));

export const recallTopics = (platform: Platform): Promise<Topic[]> =>
  orLastKnown(platform, "topics", () => listTopics(platform));

const recallManifest = (platform: Platform, { id }: Topic): Promise<Manifest> =>
  orLastKnown(platform, `manifest ${id}`, () => readManifest(platform, id));

/** A topic's index as it is now or, while the store is down, as it last was. */
export async function openSnapshot(platform: Platform, topic: Topic, read?: Manifest): Promise<Snapshot> {
  const manifest = read ?? (await recallManifest(platform, topic));
  const last = snapshotsOf(platform).get(topic.id);
  if (last?.edition.id === editionOf(manifest)) return last;
  const snapshot = await Snapshot.open(platform, topic.id, manifest);
  snapshotsOf(platform).set(topic.id, snapshot);
  return snapshot;
}

export async function openTopic(platform: Platform, name: string): Promise<{ topic: Topic; index: Snapshot }> {
  // A topic seldom changes its id, so its manifest is read alongside its record.
  const last = lastKnown<Topic>(platform, topicName(name));
  const [found, manifest] = await Promise.all([recallTopic(platform, name), last && recallManifest(platform, last)]);
  const topic = found ?? (await getTopic(platform, name));
  return { topic, index: await openSnapshot(platform, topic, topic.id === last?.id ? manifest : undefined) };
}

/** The topics that someone may search, in order of name. A visitor, who has no role, gets only the public ones. */
export async function openAllTopics(platform: Platform, role: Role | undefined): Promise<Searched[]> {
  const topics = await recallTopics(platform);
  return Promise.all(
    topics
      .filter((topic) => role !== undefined || topic.public)
      .map(async (topic) => ({
        name: topic.name,
        index: await openSnapshot(platform, topic),
        hidesPaths: hidesPaths(topic, role),
      })),
  );
}

/** A last known index may name segments that have since been deleted. What fails on it waits for the current one. */
export async function orCurrent<Answer>(platform: Platform, answer: () => Promise<Answer>): Promise<Answer> {
  try {
    return await answer();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const renew = async (id: string): Promise<void> =>
      remember(platform, `manifest ${id}`, await readManifest(platform, id));
    await Promise.all([...snapshotsOf(platform).keys()].map(renew));
    return answer();
  }
}
