import { loginsIn, withoutLogin, writeLogins } from "../fetch/login.ts";
import { writeBatch } from "../index/batch.ts";
import { finishIndexing } from "../index/catch-up.ts";
import type { Document } from "../index/document.ts";
import { endOfInbox, publish } from "../index/inbox.ts";
import { findDocument, listDocuments } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import type { Topic } from "./definition.ts";
import { listMarks, markPage, putMarks } from "./marks.ts";
import { listTopics, loginsOwner, saveTopic } from "./store.ts";

const DOCUMENTS_PER_PAGE = 5000;

const holdsLogin = (address = ""): boolean => withoutLogin(address) !== address;

/** Format 1 kept a password that an added source's address came with, in its store and in its backups. */
export const withoutLogins = <Named extends { id: string; url?: string }>(named: Named): Named => ({
  ...named,
  id: withoutLogin(named.id),
  ...(named.url && { url: withoutLogin(named.url) }),
});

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
  for (const { id } of marks) await markPage(platform, topic, id, null);
}

async function cleanDocuments(platform: Platform, topicId: string): Promise<void> {
  await finishIndexing(platform, topicId);
  for (let after: number | undefined = -1; after !== undefined; ) {
    const page = await listDocuments(platform, topicId, DOCUMENTS_PER_PAGE, after);
    after = page.next;
    const exposed = page.documents.filter(({ id, url }) => holdsLogin(id) || holdsLogin(url));
    if (exposed.length === 0) continue;
    const cleaned: Document[] = [];
    for (const document of exposed) {
      const hasTwin = holdsLogin(document.id) && (await findDocument(platform, topicId, withoutLogin(document.id)));
      if (!hasTwin) cleaned.push(withoutLogins(document));
    }
    const removals = exposed.map(({ id }) => ({ id, remove: true as const }));
    const batch = await writeBatch(platform, topicId, cleaned, removals);
    await publish(platform, topicId, { batch, at: await endOfInbox(platform, topicId) });
  }
  await finishIndexing(platform, topicId);
}

/** It reads every document, and is not left to a later task, since no search may come before it has ended. */
export async function upgrade(platform: Platform): Promise<void> {
  for (const topic of await listTopics(platform)) {
    await cleanSeeds(platform, topic);
    await cleanMarks(platform, topic);
    await cleanDocuments(platform, topic.id);
  }
}
