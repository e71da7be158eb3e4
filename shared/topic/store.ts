import { loginsIn, requireFit, withoutLogin } from "../fetch/login.ts";
import { hiddenSettings } from "../fetch/login-settings.ts";
import { shownProxy } from "../fetch/proxy.ts";
import type { Platform } from "../ports/platform.ts";
import { listRecords, newId, readRecord, updateRecord } from "../ports/records.ts";
import { type Key, MAX_VALUE_BYTES } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { requireRevision } from "../text/revision.ts";
import { parseInput } from "../text/schema.ts";
import { type Topic, type TopicDefinition, topicSchema } from "./definition.ts";
import { headerLogins, keepIdentity } from "./identity.ts";
import { hasNoTerms } from "./site-search.ts";

const TOPICS = "topic";

const keyOf = (name: string): Key => ({ pk: TOPICS, sk: name.trim().toLowerCase().normalize("NFC") });

export function findTopic({ table }: Platform, name: string): Promise<Topic | undefined> {
  return readRecord<Topic>(table, keyOf(name));
}

export async function getTopic(platform: Platform, name: string): Promise<Topic> {
  const topic = await findTopic(platform, name);
  if (!topic) throw new Refusal(`There is no topic named "${name}". See them with: vortal topic list`, "not-found");
  return topic;
}

export async function findTopicById(platform: Platform, id: string): Promise<Topic | undefined> {
  return (await listTopics(platform)).find((topic) => topic.id === id);
}

export function listTopics({ table }: Platform): Promise<Topic[]> {
  return listRecords<Topic>(table, TOPICS);
}

/** Saving a name again changes its definition and keeps its pages. Its passwords and headers go to Secrets. */
export async function saveTopic(platform: Platform, definition: TopicDefinition, revision?: string): Promise<Topic> {
  if (Buffer.byteLength(JSON.stringify(definition)) > MAX_VALUE_BYTES - 1024) {
    throw new Refusal("A topic's terms and seeds may take 390 KB in all. Give fewer seeds.", "too-large");
  }
  requireFit(loginsIn(definition.seeds));
  const seeds = definition.seeds.map(withoutLogin);
  const before = await findTopic(platform, definition.name);
  const headers = await headerLogins(platform, definition, before);
  const secret = { ...hiddenSettings(Object.values(headers)[0] ?? {}), proxy: shownProxy(definition.crawl.proxy) };
  const crawl = { ...definition.crawl, ...secret };
  const topic = await updateRecord<Topic, Topic>(platform.table, keyOf(definition.name), (current) => {
    requireRevision(revision, current, `topic "${definition.name}"`);
    // A file that does not say leaves a site search one, or running it again would empty the topic.
    const siteSearch = (hasNoTerms(definition) && (definition.siteSearch ?? current?.siteSearch)) || undefined;
    return {
      ...definition,
      siteSearch,
      seeds,
      crawl,
      id: current?.id ?? newId(),
      createdAt: current?.createdAt ?? platform.now(),
    };
  });
  await keepIdentity(platform, topic.id, definition, headers, before);
  return topic;
}

export function ensureTopic(platform: Platform, name: string): Promise<Topic> {
  const fresh = { ...parseInput(topicSchema, { name }), id: newId(), createdAt: platform.now() };
  return updateRecord<Topic, Topic>(platform.table, keyOf(name), (current) => current ?? fresh);
}

/** Takes the topic out of sight at once. Its data is for the caller to free. */
export async function unlistTopic({ table }: Platform, { name, id }: Topic): Promise<void> {
  await updateRecord<Topic>(table, keyOf(name), (current) => (current?.id === id ? undefined : current));
}
