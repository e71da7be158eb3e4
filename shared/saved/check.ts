import type { Alert } from "../alert/alert.ts";
import { deliverNow, raiseAlerts } from "../alert/raise.ts";
import { type CrawlStatus, crawlStatus } from "../crawl/status.ts";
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
import { readTask, type Task } from "../work/task.ts";
import { type GivenSearch, listSavedSearches, moveBaseline, putSavedSearch, type SavedSearch } from "./store.ts";

const EVERY_MS = 10 * MINUTE;
const PAGES_LISTED = 20;

interface Finding {
  name: string;
  baseline: number;
  alert?: Alert;
  found?: SavedSearch["lastFound"];
}

/** The baseline of a search that was saved while its topic was empty. The first crawl's pages are not new. */
function firstBaseline({ status, purpose, startedAt }: CrawlStatus, savedAt: number, now: number): number | undefined {
  if (status === "idle") return savedAt;
  if (purpose !== "crawl") return startedAt;
  return status === "paused" ? undefined : now;
}

async function findNewPages(
  platform: Platform,
  topic: Topic,
  { name, q, notify }: SavedSearch,
  baseline: number,
  at: number,
): Promise<Finding> {
  const { total, hits } = await findStoredAfter(platform, topic, q, baseline, PAGES_LISTED);
  if (total === 0) return { name, baseline };
  const pages = total === 1 ? "1 new page" : `${total} new pages`;
  const alert: Alert = {
    id: `${topic.id}/${name}/${baseline}`,
    at,
    source: { kind: "search", name, topic: topic.name },
    subject: `${name}: ${pages}`,
    message: `${pages} in ${topic.name} for the search ${q}${total > hits.length ? `. These are the best ${hits.length}.` : ""}`,
    items: hits.map(({ id, title, url, section, snippet }) => ({
      title: title || id,
      url: url ? (section?.url ?? url) : undefined,
      detail: snippet,
    })),
    notify,
  };
  return { name, alert, found: { at, pages: total }, baseline: Math.max(at, ...hits.map(({ storedAt }) => storedAt)) };
}

/** Looks for new pages for all of a topic's saved searches. Its id is the topic's. */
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
    const crawl = await crawlStatus(platform, topic);
    // In mid-crawl pages reach the index out of order, and a baseline that moved would pass some by.
    const isAtRest = crawl.status !== "running" && !crawl.busy && !crawl.backfilling;
    for (const search of isAtRest ? searches : []) {
      const baseline = search.baseline ?? firstBaseline(crawl, search.savedAt ?? at, at);
      if (baseline === undefined) continue;
      const finding = await findNewPages(platform, topic, search, baseline, at);
      if (finding.baseline !== (search.baseline ?? search.savedAt)) await turn.commit(true, [finding]);
    }
    return platform.now() + EVERY_MS;
  },
  async deliver(findings, platform, topicId) {
    await raiseAlerts(
      platform,
      findings.flatMap(({ alert }) => alert ?? []),
    );
    for (const { name, baseline, found } of findings) await moveBaseline(platform, topicId, name, baseline, found);
  },
};

export async function saveSearch(platform: Platform, topic: Topic, search: GivenSearch): Promise<SavedSearch> {
  const at = platform.now();
  const [{ status }, manifest] = await Promise.all([crawlStatus(platform, topic), readManifest(platform, topic.id)]);
  const isUnstarted = status === "idle" && liveDocuments(manifest) === 0;
  const baseline = search.baseline ?? (isUnstarted ? undefined : at);
  const saved = await putSavedSearch(platform, topic.id, { ...search, baseline, savedAt: at });
  await wake(platform, savedSearchTask, topic.id, at + EVERY_MS);
  return saved;
}

export const nextCheckAt = async (platform: Platform, topicId: string): Promise<number | undefined> =>
  (await readTask(platform, savedSearchTask, topicId))?.due?.at;

/** Looks now, and sends what it finds. */
export const checkSavedJob: Job<{ topic: string }, never> = {
  name: "saved.check-now",
  async step(input, platform) {
    await runNow(platform, savedSearchTask, (await getTopic(platform, input.topic)).id);
    await deliverNow(platform);
    return { results: [] };
  },
};
