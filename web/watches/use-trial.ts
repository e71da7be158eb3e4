import type { ResultOf } from "../../shared/api/types.ts";
import { api, finishJob } from "../api/client.ts";
import { type Loaded, useLoad, useReply } from "../api/use-load.ts";
import { definitionOf, type Fault, type WatchDraft } from "./draft.ts";

export interface Trial {
  faults: Fault[];
  /** The values and groups that rules may name. */
  names: string[];
  nextRuns: number[];
  /** What the draft reads from the page, and what its rules would have sent. */
  test: Loaded<ResultOf<"POST /api/watch-drafts/test">>;
}

const TYPING_MS = 200;
/** Longer, since a test fetches the page. */
const PAUSE_MS = 500;

/** Checks a draft as it is typed, and tries it on the page once that is open. */
export function useTrial(draft: WatchDraft, savedName: string | undefined, isOpen: boolean): Trial {
  // Under its saved name a draft is replayed over that watch's history. A new one has none.
  const body = { ...definitionOf(draft), name: savedName };
  const checked = useReply("POST /api/watch-drafts/validate", draft.url.trim() !== "" && { body }, {
    settleMs: TYPING_MS,
  });
  const { faults = [], names = [], nextRuns = [] } = checked.data ?? {};
  const { every, cron, timezone, notify, ...tried } = body;
  const test = useLoad(
    isOpen && faults.length === 0 && tried,
    async (signal) => (await finishJob(await api("POST /api/watch-drafts/test", { body: tried, signal }), signal))[0]!,
    { settleMs: PAUSE_MS },
  );
  return { faults, names, nextRuns, test };
}
