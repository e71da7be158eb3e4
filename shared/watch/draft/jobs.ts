import { fetchShared } from "../../fetch/shared-fetch.ts";
import { safeCopy } from "../../page/safe-copy.ts";
import { Refusal } from "../../text/refusal.ts";
import type { Job } from "../../work/job.ts";
import type { WatchDefinition } from "../definition.ts";
import { separateLogin } from "../login.ts";
import { findWatch } from "../store.ts";
import type { DraftResult } from "./draft.ts";

/** What a page of a job's results can hold, with room for the escapes of JSON. */
const MAX_COPY_BYTES = 3.5 * 2 ** 20;

export const testJob: Job<WatchDefinition, DraftResult> = {
  name: "watch.test",
  step: async (draft, platform) => ({ results: [await (await import("./draft.ts")).testDraft(platform, draft)] }),
};

/** An inert copy of a draft's page, in which the user can click on what to watch. */
export const copyJob: Job<WatchDefinition, { url: string; type: string; html: string }> = {
  name: "watch.copy",
  async step(draft, platform) {
    const { definition, login } = await separateLogin(platform, draft, await findWatch(platform, draft.name));
    const look = await fetchShared(platform, definition.url, { ...definition, headers: login });
    if (look.kind !== "page") throw new Refusal(`${definition.url} could not be fetched: ${look.reason}.`);
    const html = await safeCopy(look);
    if (Buffer.byteLength(JSON.stringify(html)) > MAX_COPY_BYTES) {
      throw new Refusal("The page is too large to show. Type its selector or its row and column instead.", "too-large");
    }
    return { results: [{ url: look.url, type: look.type, html }] };
  },
};
