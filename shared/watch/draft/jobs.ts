import { Refusal } from "../../text/refusal.ts";
import type { Job } from "../../work/job.ts";
import { type SealedDraft, separateLogin, unsealDraft } from "../login.ts";
import { findWatch } from "../store.ts";
import type { DraftResult } from "./draft.ts";
import type { Preview } from "./preview.ts";
import { copyStep } from "./steps.ts";

/** What a page of a job's results can hold, with room for the escapes of JSON. */
const MAX_COPY_BYTES = 3.5 * 2 ** 20;

export const testJob: Job<SealedDraft, DraftResult> = {
  name: "watch.test",
  step: async (draft, platform) => ({
    results: [await (await import("./draft.ts")).testDraft(platform, await unsealDraft(platform, draft))],
  }),
};

/** An inert copy of a draft's page, in which the user can click on what to watch. */
export const copyJob: Job<SealedDraft, { url: string; type: string } & Preview> = {
  name: "watch.copy",
  async step(sealed, platform) {
    const draft = await unsealDraft(platform, sealed);
    const separated = await separateLogin(platform, draft, await findWatch(platform, draft.name));
    // The page is opened to mend a draft, so nothing that may be wrong with the draft is run.
    const definition = {
      ...separated.definition,
      rules: [],
      ignore: [],
      pattern: undefined,
      css: undefined,
      xpath: undefined,
      json: undefined,
      items: undefined,
      filters: undefined,
      ignoreLines: undefined,
      values: {},
    };
    const { page, result } = await (await import("./draft.ts")).rehearseLive(platform, { ...separated, definition });
    if (!page) throw new Refusal(`${definition.url} could not be fetched: ${result.reason}.`);
    const { url, type, body } = page;
    const { kind, html } = await platform.compute(copyStep, { url, type, body, encoding: definition.encoding });
    if (Buffer.byteLength(JSON.stringify(html)) > MAX_COPY_BYTES) {
      throw new Refusal("The page is too large to show. Type its selector or its row and column instead.", "too-large");
    }
    return { results: [{ url, type, kind, html }] };
  },
};
