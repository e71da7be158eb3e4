import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { revisionOf } from "../text/revision.ts";
import { flagSchema } from "../text/schema.ts";
import { checkJob } from "../watch/check/job.ts";
import { taskIdOf } from "../watch/check/state.ts";
import { checkTask } from "../watch/check/task.ts";
import { definitionOf, editOf, type Watch, type WatchDefinition, type watchSchema } from "../watch/definition.ts";
import { type Saved, warningsJob } from "../watch/draft/warnings.ts";
import { currentValues } from "../watch/history/values.ts";
import { rowsOf, type WatchRow } from "../watch/overview.ts";
import { renderOf } from "../watch/render.ts";
import { getWatch, listWatches, pauseWatch, removeWatch, resumeWatch } from "../watch/store.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { startJob } from "../work/job.ts";
import { readTask } from "../work/task.ts";
import { revisionQuery, route } from "./route.ts";
import { watchDraftRoutes } from "./watch-drafts.ts";
import { watchHistoryRoutes } from "./watch-history.ts";

const WATCHES_PER_REQUEST = 1000;

export interface WatchOverview extends WatchRow {
  createdAt: number;
  revision: string;
  /** It can be saved again as it is. Its headers' values are hidden. */
  definition: WatchDefinition;
  /** False when no server is running to make the checks. */
  scheduleKept: boolean;
}

async function overview(platform: Platform, name: string): Promise<WatchOverview> {
  const watch = await getWatch(platform, name);
  const [[row], record, scheduleKept] = await Promise.all([
    rowsOf(platform, [watch]),
    readTask(platform, checkTask, taskIdOf(watch)),
    isScheduleKept(platform),
  ]);
  const values = await currentValues(platform, watch.id, record?.state ?? {}, 10_000);
  return {
    ...row!,
    values,
    createdAt: watch.createdAt,
    revision: revisionOf(editOf(watch)),
    definition: definitionOf(watch),
    scheduleKept,
  };
}

type Given = z.input<typeof watchSchema>;

/** Each entry is checked on its own, so that a refusal can name the watch. */
const oneOrMany = z
  .unknown()
  .transform((given) => [given].flat())
  .refine(
    ({ length }) => length > 0 && length <= WATCHES_PER_REQUEST,
    `give 1 to ${WATCHES_PER_REQUEST} watches a request`,
  )
  .meta({ description: "A watch as in a watch file, or a list of them" }) as unknown as z.ZodType<
  unknown[],
  Given | Given[]
>;

const forWarnings = ({ id, name, url, proxy, ignoreRobots, ...watch }: Watch): Saved => ({
  id,
  proxy,
  name,
  url,
  render: renderOf(watch),
  ignoreRobots,
});

export const watchRoutes = {
  "GET /api/watches": route({
    summary: "The watches by name, with their state, last change and next run. Pass `next` as `after` for more.",
    query: z.object({ after: z.string().max(200).optional() }),
    async handle({ platform, query }) {
      const { watches, next } = await listWatches(platform, query.after);
      return { watches: await rowsOf(platform, watches), next, scheduleKept: await isScheduleKept(platform) };
    },
  }),
  "POST /api/watches": route({
    summary:
      "Save a watch or a list of them, all or none. A known name keeps its history. The job warns of any that cannot work.",
    query: revisionQuery.extend({ dryRun: flagSchema.default(false) }),
    body: oneOrMany,
    async handle({ platform, query, body }) {
      const { acceptWatches, saveWatches } = await import("../watch/save.ts");
      const accepted = await acceptWatches(platform, body);
      const saved = query.dryRun ? [] : await saveWatches(platform, accepted, query.revision);
      const ticket = await startJob(platform, warningsJob, saved.filter(({ paused }) => !paused).map(forWarnings));
      return { ...ticket, watches: await rowsOf(platform, saved), scheduleKept: await isScheduleKept(platform) };
    },
  }),
  "GET /api/watches/{watch}": route({
    summary: "One watch, with its definition and all its values",
    handle: ({ platform, param }) => overview(platform, param("watch")),
  }),
  "DELETE /api/watches/{watch}": route({
    summary: "Remove a watch with its history and downloads",
    handle: async ({ platform, param }) => removeWatch(platform, await getWatch(platform, param("watch"))),
  }),
  "POST /api/watches/{watch}/pause": route({
    summary: "Stop a watch's scheduled checks",
    async handle({ platform, param }) {
      await pauseWatch(platform, await getWatch(platform, param("watch")));
      return overview(platform, param("watch"));
    },
  }),
  "POST /api/watches/{watch}/resume": route({
    summary: "Check a paused watch again, soon and then on its schedule",
    async handle({ platform, param }) {
      await resumeWatch(platform, await getWatch(platform, param("watch")));
      return overview(platform, param("watch"));
    },
  }),
  "POST /api/watches/{watch}/check": route({
    summary: "Check a watch now, and send what is due",
    async handle({ platform, param }) {
      const { name } = await getWatch(platform, param("watch"));
      return startJob(platform, checkJob, { names: [name], askedAt: platform.now() });
    },
  }),
  "POST /api/watch-checks": route({
    summary: "Check several watches now, and send what is due",
    body: z.object({ names: z.array(z.string()).min(1).max(WATCHES_PER_REQUEST) }),
    async handle({ platform, body }) {
      const watches = await mapConcurrently(body.names, 64, (name) => getWatch(platform, name));
      return startJob(platform, checkJob, {
        names: [...new Set(watches.map(({ name }) => name))],
        askedAt: platform.now(),
      });
    },
  }),
  ...watchHistoryRoutes,
  ...watchDraftRoutes,
};
