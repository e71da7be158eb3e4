import type { Alert } from "../alert/alert.ts";
import { deliverNow, raiseAlerts } from "../alert/raise.ts";
import { crawlStatus } from "../crawl/status.ts";
import { liveDocuments } from "../index/manifest.ts";
import { readManifest } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { findStoredAfter } from "../search/fresh.ts";
import { MINUTE } from "../text/duration.ts";
import type { Topic } from "../topic/definition.ts";
import { findTopicById, getTopic } from "../topic/store.ts";
import { wake } from "../work/due.ts";
import type { Job } from "../work/job.ts";
import { runNow } from "../work/run.ts";
import type { Task } from "../work/task.ts";
import { listSavedSearches, moveBaseline, putSavedSearch, type SavedSearch } from "./store.ts";

const EVERY_MS = 10 * MINUTE;
const PAGES_LISTED = 20;

interface Finding {
  name: string;
  baseline: number;
  alert?: Alert;
}

/** Whether every page stored so far can be found. In mid-crawl, pages reach the index out of order. */
async function isAtRest(platform: Platform, topic: Topic): Promise<boolean> {
  const { status, busy } = await crawlStatus(platform, topic);
  if (status === "running" || status === "paused" || busy) return false;
  return status === "done" || liveDocuments(await readManifest(platform, topic.id)) > 0;
}

async function findNews(
  platform: Platform,
  topic: Topic,
  search: SavedSearch,
  at: number,
): Promise<Finding | undefined> {
  const { name, q, notify, baseline } = search;
  if (baseline === undefined) return { name, baseline: at };
  const { total, hits } = await findStoredAfter(platform, topic, q, baseline, PAGES_LISTED);
  if (total === 0) return undefined;
  const pages = total === 1 ? "1 new page" : `${total} new pages`;
  const alert: Alert = {
    id: `${topic.id}/${name}/${baseline}`,
    at,
    source: { kind: "search", name },
    subject: `${name}: ${pages}`,
    message: `${pages} in ${topic.name} for the search ${q}${total > hits.length ? `. These are the best ${hits.length}.` : ""}`,
    items: hits.map(({ id, title, url, snippet }) => ({ title: title || id, url: url ?? undefined, detail: snippet })),
    notify,
  };
  return { name, alert, baseline: Math.max(at, ...hits.map(({ storedAt }) => storedAt)) };
}

/** Looks for news in all of a topic's saved searches. Its id is the topic's. */
export const savedSearchTask: Task<true, Finding> = {
  kind: "saved.check",
  queue: "job",
  async run(turn, platform) {
    const at = platform.now();
    const [topic, searches] = await Promise.all([
      findTopicById(platform, turn.id),
      listSavedSearches(platform, turn.id),
    ]);
    if (!topic || searches.length === 0) {
      await turn.commit(undefined);
      return undefined;
    }
    for (const search of (await isAtRest(platform, topic)) ? searches : []) {
      const finding = await findNews(platform, topic, search, at);
      if (finding) await turn.commit(true, [finding]);
    }
    return platform.now() + EVERY_MS;
  },
  async deliver(findings, platform, topicId) {
    await raiseAlerts(
      platform,
      findings.flatMap(({ alert }) => alert ?? []),
    );
    for (const { name, baseline } of findings) await moveBaseline(platform, topicId, name, baseline);
  },
};

export async function saveSearch(platform: Platform, topic: Topic, search: SavedSearch): Promise<SavedSearch> {
  const at = platform.now();
  const baseline = search.baseline ?? ((await isAtRest(platform, topic)) ? at : undefined);
  const saved = await putSavedSearch(platform, topic.id, { ...search, baseline });
  await wake(platform, savedSearchTask, topic.id, at + EVERY_MS);
  return saved;
}

/** Looks now, and sends what it finds. */
export const checkSavedJob: Job<{ topic: string }, never> = {
  name: "saved.check-now",
  async step(input, platform) {
    await runNow(platform, savedSearchTask, (await getTopic(platform, input.topic)).id);
    await deliverNow(platform);
    return { results: [] };
  },
};
