import * as z from "zod";
import { nextRun } from "../monitor/schedule.ts";
import { parseInput } from "../text/schema.ts";
import type { Fault } from "../watch/check/plan.ts";
import { watchSchema } from "../watch/definition.ts";
import { copyJob, testJob } from "../watch/draft/jobs.ts";
import { pickSchema } from "../watch/draft/pick/schema.ts";
import { marksStep, pickStep } from "../watch/draft/steps.ts";
import { sealDraft } from "../watch/login.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

const RUNS_SHOWN = 3;

/** A watch that may not have a name yet. It is checked by the route. */
const draftSchema = z
  .record(z.string(), z.unknown(), "expected a watch's settings")
  .transform((draft) =>
    Object.entries(draft).some(([key, name]) => /^name$/i.test(key) && name) ? draft : { ...draft, name: "draft" },
  );

export const watchDraftRoutes = {
  "POST /api/watch-drafts/validate": route({
    summary:
      "A draft's mistakes with their places, the names that its rules may use, and its next runs. It fetches nothing.",
    access: "read",
    body: draftSchema,
    async handle({ platform, body }): Promise<{ faults: Fault[]; names: string[]; nextRuns: number[] }> {
      const { data: draft, error } = watchSchema.safeParse(body);
      if (error) {
        const faults = error.issues.map(({ path, message }) => ({ path: path as Fault["path"], message }));
        return { faults, names: [], nextRuns: [] };
      }
      const { faultsOf, namesOf } = await import("../watch/check/plan.ts");
      const faults = await faultsOf(draft);
      const nextRuns: number[] = [];
      while (nextRuns.length < RUNS_SHOWN) nextRuns.push(nextRun(draft, nextRuns.at(-1) ?? platform.now(), draft.url));
      return { faults, names: faults[0]?.path[0] === "pattern" ? [] : await namesOf(draft), nextRuns };
    },
  }),
  "POST /api/watch-drafts/test": route({
    summary: "What a draft reads now, and what its rules would have sent over the history of the watch with its name",
    body: draftSchema,
    handle: async ({ platform, body }) =>
      startJob(platform, testJob, await sealDraft(platform, parseInput(watchSchema, body))),
  }),
  "POST /api/watch-drafts/copy": route({
    summary: "An inert copy of a draft's page, in which to choose what to watch",
    body: draftSchema,
    handle: async ({ platform, body }) =>
      startJob(platform, copyJob, await sealDraft(platform, parseInput(watchSchema, body))),
  }),
  "POST /api/watch-drafts/pick": route({
    summary: "The row and column, selector or pattern that finds an element of a page's copy. It fetches nothing.",
    body: pickSchema,
    handle: ({ platform, body }) => platform.compute(pickStep, body),
  }),
  "POST /api/watch-drafts/marks": route({
    summary: "The elements of a page's copy that a draft reads or ignores. It fetches nothing.",
    body: z.object({
      html: z.string().describe("The page's copy. Each element is known by its data-vortal-number."),
      draft: draftSchema,
    }),
    handle: async ({ platform, body: { html, draft } }) => ({
      marks: await platform.compute(marksStep, { html, draft: parseInput(watchSchema, draft) }),
    }),
  }),
};
