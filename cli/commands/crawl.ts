import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { Skip } from "../../shared/crawl/lane/events.ts";
import type { CrawlStatus } from "../../shared/crawl/status.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { Refusal, reasonOf } from "../../shared/text/refusal.ts";
import type { TopicDefinition } from "../../shared/topic/definition.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { wholeNumber } from "../options.ts";
import { table } from "../output.ts";
import { keepHeapsSmall, tuneForCrawling } from "../v8.ts";
import { notesOnTopic } from "./rating.ts";
import { checkSavedSearches } from "./saved.ts";

interface CrawlOptions {
  maxPages?: number;
  refresh?: boolean;
}

const REASONS: Record<Skip, string> = {
  "off-topic": "off topic",
  noindex: "marked noindex",
  duplicate: "duplicates",
  redirect: "redirects",
  robots: "barred by robots.txt",
  "network-guard": "on private addresses",
  "size-limit": "too large",
  "content-type": "not pages",
  unreadable: "unreadable",
  failed: "failed",
  gone: "gone",
  "out-of-scope": "links out of scope",
  language: "in other languages",
  trap: "in a crawler trap",
};

/** The crawl goes on after a restart of its store or server, so the command waits this long for one. */
const OUTAGE_MS = MINUTE;
/** Retries wait ever longer, and this many take about as long. */
const MOST_RETRIES = 7;

async function follow({ api, out }: Context, first: CrawlStatus): Promise<CrawlStatus> {
  const started = Date.now();
  let [status, answeredAt] = [first, started];
  while (status.status === "running" || (status.status === "done" && status.backfilling)) {
    await api.pause(Date.now() - started);
    try {
      status = await api.call("GET /api/topics/{topic}/crawl", { params: { topic: status.topic } });
      answeredAt = Date.now();
    } catch (error) {
      const isStopping = error instanceof Error && error.name === "AbortError";
      if (isStopping || error instanceof Refusal || Date.now() - answeredAt > OUTAGE_MS) throw error;
      status = { ...status, trouble: reasonOf(error) };
    }
    // Failures from before this command say nothing of whether the cause has been mended.
    if (status.retries >= MOST_RETRIES && status.retries !== first.retries)
      throw new Error(
        `The crawl keeps failing: ${status.trouble}. What it has fetched is kept: run it again to go on.`,
      );
    const rate = ((status.fetched - first.fetched) * 1000) / (Date.now() - started);
    const paused = status.idleUntil
      ? `; hosts ask to wait until ${new Date(status.idleUntil).toLocaleTimeString()}`
      : "";
    const trouble = status.trouble ? `; retrying after: ${status.trouble}` : paused;
    const doing =
      status.status === "done"
        ? "the sentence model is reading them"
        : `${status.waiting} waiting, ${rate.toFixed(1)} pages/s`;
    out.progress(`${status.fetched} fetched, ${status.indexed} on topic, ${doing}${trouble}`);
  }
  return status;
}

/** Which senses were taken for the terms that name none. */
async function senseNotes({ api }: Context, topic: TopicDefinition): Promise<string[]> {
  if (topic.defining.length + topic.positive.length + topic.negative.length === 0) return [];
  return notesOnTopic((await api.call("POST /api/senses/topic", { body: topic })).terms);
}

/** Saves a topic and crawls it to the end. */
export async function crawl(
  context: Context,
  definition: unknown,
  { maxPages, refresh }: CrawlOptions = {},
): Promise<void> {
  const { api, out } = context;
  const { name, definition: saved } = await api.call("POST /api/topics", { body: unchecked(definition) });
  for (const note of await senseNotes(context, saved)) out.note(note);
  const started = await api.call("POST /api/topics/{topic}/crawl", {
    params: { topic: name },
    body: { action: refresh ? "refresh" : "start", maxPages },
  });
  const { topic, fetched, indexed, failed, skipped, waiting, status, ended, trouble, looseTerms } = await follow(
    context,
    started,
  );
  const reasons = Object.entries(skipped).map(([reason, { count, example }]) => [
    ` ${count}`,
    REASONS[reason as Skip],
    example,
  ]);
  if (reasons.length > 0) out.note(`Skipped, with an example of each:\n${table(reasons)}`);
  for (const { advice } of looseTerms) out.note(advice);
  if (trouble && fetched === 0) throw new Error(trouble);
  if (status !== "done") out.note(`The crawl was ${status}.`);
  if (ended === "budget" && waiting > 0)
    out.note(`The page budget is spent with ${waiting} links waiting. Run it again to go on.`);
  out.result(
    { topic, fetched, indexed, failed },
    () => `${topic}: ${fetched} fetched, ${indexed} indexed, ${failed} failed.`,
  );
  await checkSavedSearches(context, topic);
  if (!refresh && fetched === 0 && failed > 0) process.exitCode = 1;
}

export function addCrawlCommands(program: Command): void {
  program
    .command("crawl <topic.yaml>")
    .description("save a topic and crawl it until done; run it again to resume")
    .option("--max-pages <n>", "the page budget of this run", wholeNumber)
    .option("--refresh", "check every stored page for changes now, and follow only new links")
    .action(
      action(async (context, file: string, options: CrawlOptions) => {
        tuneForCrawling();
        keepHeapsSmall();
        context.preload?.("crawl");
        const [definition, ...others] = await readDefinitions(file);
        if (others.length > 0)
          throw new Refusal(`${file} holds ${others.length + 1} definitions. A topic file holds one.`);
        await crawl(context, definition, options);
      }),
    );
}
