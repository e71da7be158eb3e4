import { writeBatch } from "../../shared/index/batch.ts";
import type { Amendment, Document } from "../../shared/index/document.ts";
import { publish } from "../../shared/index/inbox.ts";
import { indexTask } from "../../shared/index/task.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { ensureTopic } from "../../shared/topic/store.ts";
import { runNow } from "../../shared/work/run.ts";
import { searchFor, startVortal } from "../support/vortal.ts";

export type Page = Partial<Document> & { id: string };

export const documentOf = (page: Page): Document => ({
  title: "",
  text: "",
  passages: [],
  aside: "",
  type: "other",
  relevance: 1,
  storedAt: 1,
  ...page,
});

/** Puts pages into a topic's index as one segment, as a crawl's turn would. */
export async function store(platform: Platform, name: string, pages: Page[], amendments: Amendment[] = []) {
  const topic = await ensureTopic(platform, name);
  const batch = await writeBatch(platform, topic.id, pages.map(documentOf), amendments);
  await publish(platform, topic.id, { batch, at: platform.now() });
  await runNow(platform, indexTask, topic.id);
  return topic;
}

/** A running Vortal whose topic "t" has these pages. A text alone has its key as its id. */
export async function searching(pages: Page[] | Record<string, string>) {
  const vortal = startVortal();
  const listed = Array.isArray(pages) ? pages : Object.entries(pages).map(([id, text]) => ({ id, text }));
  const topic = await store(vortal.platform, "t", listed);
  const search = (q: string, query = {}) => searchFor(vortal.api, "t", q, query);
  const ids = async (q: string, query = {}) => (await search(q, query)).hits.map(({ id }) => id);
  const found = async (q: string, query = {}) => (await ids(q, query)).sort();
  return { ...vortal, topic, search, ids, found };
}
