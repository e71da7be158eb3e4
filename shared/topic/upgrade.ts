import { loginsIn, withoutLogin, writeLogins } from "../fetch/login.ts";
import { writeBatch } from "../index/batch.ts";
import { finishIndexing } from "../index/catch-up.ts";
import { DELETED } from "../index/columns.ts";
import type { Document } from "../index/document.ts";
import { endOfInbox, publish } from "../index/inbox.ts";
import { currentDocument, findDocument, openIndex } from "../index/reader.ts";
import type { SegmentReader } from "../index/segment-reader.ts";
import type { Platform } from "../ports/platform.ts";
import { deleteRange, readRecord, writeRecord } from "../ports/records.ts";
import { Refusal } from "../text/refusal.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import type { Topic, TopicDefinition } from "./definition.ts";
import { loginsOwner } from "./identity.ts";
import { liftMark, listMarks, putMarks } from "./marks.ts";
import { hasNoTerms } from "./site-search.ts";
import { listTopics, saveTopic } from "./store.ts";

/** So that an upgrade which runs out of time goes on from where it was. */
const CLEANED_SEGMENTS = "topic/upgrade";
/** Some dozens of requests for chunks. */
const ROWS_AT_ONCE = 256;

const holdsLogin = (address = ""): boolean => withoutLogin(address) !== address;

/** Format 1 kept a password that an added source's address came with, in its store and in its backups. */
export const withoutLogins = <Named extends { id: string; url?: string }>(named: Named): Named => ({
  ...named,
  id: withoutLogin(named.id),
  ...(named.url && { url: withoutLogin(named.url) }),
});

/** In format 1 a description was only for readers. */
export const upgradeDefinition = <Definition extends TopicDefinition>(topic: Definition): Definition =>
  topic.description && hasNoTerms(topic) ? { siteSearch: true, ...topic } : topic;

async function cleanSeeds(platform: Platform, topic: Topic): Promise<void> {
  if (!topic.seeds.some((seed) => holdsLogin(seed))) return;
  try {
    // Written first, since the seeds are the only copy.
    await writeLogins(platform, loginsOwner(topic.id), loginsIn(topic.seeds));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    platform.log("warn", `The passwords in the seeds of "${topic.name}" were not kept. ${error.message}`);
  }
  await saveTopic(platform, { ...topic, seeds: topic.seeds.map(withoutLogin) });
}

async function cleanMarks(platform: Platform, topic: Topic): Promise<void> {
  const marks = (await listMarks(platform, topic.id)).filter(({ id }) => holdsLogin(id));
  await putMarks(platform, topic.id, marks.map(withoutLogins));
  for (const { id } of marks) await liftMark(platform, topic.id, id);
}

/** Only an added document can hold one, and it has no fingerprint. Rows in order lie together in the store. */
async function exposedIn(segment: SegmentReader): Promise<Document[]> {
  const { fingerprint, staticRank } = segment.columns;
  const added = [...staticRank.keys()].filter((row) => staticRank[row] !== DELETED && fingerprint[row * 4] === 0);
  const found = await mapConcurrently(added, ROWS_AT_ONCE, async (row) => {
    const document = await currentDocument(segment, row);
    return holdsLogin(document.id) || holdsLogin(document.url) ? [document] : [];
  });
  return found.flat();
}

async function replace(platform: Platform, topicId: string, exposed: Document[]): Promise<void> {
  const cleaned: Document[] = [];
  for (const document of exposed) {
    const hasTwin = holdsLogin(document.id) && (await findDocument(platform, topicId, withoutLogin(document.id)));
    if (!hasTwin) cleaned.push(withoutLogins(document));
  }
  const removals = exposed.map(({ id }) => ({ id, remove: true as const }));
  const batch = await writeBatch(platform, topicId, cleaned, removals);
  await publish(platform, topicId, { batch, at: await endOfInbox(platform, topicId) });
}

async function cleanDocuments(platform: Platform, topicId: string): Promise<void> {
  await finishIndexing(platform, topicId);
  for (const segment of await openIndex(platform, topicId)) {
    const key = { pk: CLEANED_SEGMENTS, sk: segment.info.blob };
    if (await readRecord(platform.table, key)) continue;
    const exposed = await exposedIn(segment);
    if (exposed.length > 0) await replace(platform, topicId, exposed);
    await writeRecord(platform.table, key, true);
  }
  await finishIndexing(platform, topicId);
}

/** Documents are not left to a later task, since no search may come before they are clean. */
export async function upgrade(platform: Platform): Promise<void> {
  for (const stored of await listTopics(platform)) {
    const topic = upgradeDefinition(stored);
    await cleanSeeds(platform, topic);
    if (topic !== stored) await saveTopic(platform, { ...topic, seeds: topic.seeds.map(withoutLogin) });
    await cleanMarks(platform, topic);
    await cleanDocuments(platform, topic.id);
  }
  await deleteRange(platform.table, CLEANED_SEGMENTS);
}
