import { isCaughtUp } from "../index/inbox.ts";
import { listDocuments } from "../index/reader.ts";
import { deleteUnused } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { deleteRange } from "../ports/records.ts";
import { HOUR } from "../text/duration.ts";
import type { Handlers } from "../work/handlers.ts";
import { addedCopiesFolder, addJob } from "./add.ts";
import { backup } from "./backup.ts";
import { deleteTopicIdentity } from "./identity.ts";
import { marksPartition } from "./marks.ts";
import { rescoreAddedTask } from "./rescore-added.ts";
import { topicVectorKey } from "./scoring.ts";
import { listTopics } from "./store.ts";
import { upgrade } from "./upgrade.ts";

async function copiesInUse(platform: Platform, topicId: string): Promise<Set<string>> {
  const used = new Set<string>();
  for (let after: number | undefined = -1; after !== undefined; ) {
    const page = await listDocuments(platform, topicId, 5000, after);
    for (const { copy } of page.documents) if (copy) used.add(copy.blob);
    after = page.next;
  }
  return used;
}

export const handlers: Handlers = {
  tasks: [rescoreAddedTask],
  jobs: [addJob],
  backup,
  upgrade,
  async purgeTopic(platform, topicId) {
    await deleteTopicIdentity(platform, topicId);
    await deleteRange(platform.table, marksPartition(topicId));
    await platform.table.delete([topicVectorKey(topicId)]);
  },
  async sweep(platform) {
    for (const { id } of await listTopics(platform)) {
      if (!(await isCaughtUp(platform, id))) continue;
      await deleteUnused(platform.blobs, addedCopiesFolder(id), platform.now() - HOUR, () => copiesInUse(platform, id));
    }
  },
};
