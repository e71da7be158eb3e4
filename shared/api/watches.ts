import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { revisionOf } from "../text/revision.ts";
import { flagSchema, listSchema, splitUrls, urlSchema } from "../text/schema.ts";
import { checkJob } from "../watch/check/job.ts";
import { taskIdOf } from "../watch/check/state.ts";
import { checkTask } from "../watch/check/task.ts";
import {
  definitionOf,
  editOf,
  tagSchema,
  type Watch,
  type WatchDefinition,
  type watchSchema,
} from "../watch/definition.ts";
import { type Saved, warningsJob } from "../watch/draft/warnings.ts";
import { urlSettingsSchema, watchesOfUrls } from "../watch/from-urls.ts";
import { currentValues } from "../watch/history/values.ts";
import { actionSchema, actOnWatches, selectionSchema, selectWatches, WATCHES_PER_REQUEST } from "../watch/many.ts";
import { rowsOf, type WatchRow } from "../watch/overview.ts";
import { renderOf } from "../watch/render.ts";
import { getWatch, listWatches, pauseWatch, removeWatch, resumeWatch } from "../watch/store.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { type JobTicket, startJob } from "../work/job.ts";
import { readTask } from "../work/task.ts";
import { nameWatches } from "./naming.ts";
import { revisionQuery, route } from "./route.ts";
import { watchDraftRoutes } from "./watch-drafts.ts";
import { watchHistoryRoutes } from "./watch-history.ts";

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

type SavedWatches = JobTicket<{ name: string; warning: string }> & { watches: WatchRow[]; scheduleKept: boolean };

async function save(
  platform: Platform,
  given: unknown[],
  options: { dryRun?: boolean; revision?: string } = {},
): Promise<SavedWatches> {
  const { acceptWatches, saveWatches } = await import("../watch/save.ts");
  const accepted = await acceptWatches(platform, given);
  const saved = options.dryRun ? [] : await saveWatches(platform, accepted, options.revision);
  const ticket = await startJob(platform, warningsJob, saved.filter(({ paused }) => !paused).map(forWarnings));
  return { ...ticket, watches: await rowsOf(platform, saved), scheduleKept: await isScheduleKept(platform) };
}

export const watchRoutes = {
  "GET /api/watches": route({
    summary: "The watches by name, with their state, last change and next run. Pass `next` as `after` for more.",
    query: z.object({ after: z.string().max(200).optional(), tag: tagSchema.optional() }),
    async handle({ platform, query }) {
      const { watches, next } = await listWatches(platform, query.after);
      const wanted = watches.filter(({ tags }) => !query.tag || tags?.includes(query.tag));
      return { watches: await rowsOf(platform, wanted), next, scheduleKept: await isScheduleKept(platform) };
    },
  }),
  "POST /api/watches": route({
    summary:
      "Save a watch or a list of them, all or none. A known name keeps its history. " +
      "With revision=new, one with no name is named after its address. The job warns of any that cannot work.",
    query: revisionQuery.extend({ dryRun: flagSchema.default(false) }),
    body: oneOrMany,
    handle: async ({ platform, query, body }) =>
      save(platform, query.revision === "new" ? await nameWatches(platform, body) : body, query),
  }),
  "POST /api/watch-urls": route({
    summary: "Watch addresses, under names made from them. One that is watched in this way already takes the settings.",
    body: urlSettingsSchema.extend({
      urls: listSchema(urlSchema, WATCHES_PER_REQUEST, splitUrls).refine(({ length }) => length > 0, "is required"),
    }),
    handle: async ({ platform, body: { urls, ...settings } }) =>
      save(platform, await watchesOfUrls(platform, urls, settings)),
  }),
  "POST /api/watch-actions": route({
    summary: "Pause, resume, remove or tag several watches, by their names or by a tag",
    body: actionSchema,
    async handle({ platform, body }) {
      const { watches, failed } = await actOnWatches(platform, body);
      return { watches: await rowsOf(platform, watches), failed, scheduleKept: await isScheduleKept(platform) };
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
    summary: "Check several watches now, and send what is due. A tag leaves out those that are paused.",
    body: selectionSchema,
    async handle({ platform, body }) {
      const { named, tagged } = await selectWatches(platform, body);
      const watches = [...named, ...tagged.filter(({ paused }) => !paused)];
      return startJob(platform, checkJob, {
        names: [...new Set(watches.map(({ name }) => name))],
        askedAt: platform.now(),
      });
    },
  }),
  ...watchHistoryRoutes,
  ...watchDraftRoutes,
};
