import { useRef } from "preact/hooks";
import type { ResultOf } from "../../shared/api/types.ts";
import { api, finishJob } from "../api/client.ts";
import { type Loaded, useLoad, useReply } from "../api/use-load.ts";
import { capitalised } from "../ui/format.ts";
import { definitionOf, type Fault, faultAt, type WatchDraft } from "./draft.ts";

export type Tried = ResultOf<"POST /api/watch-drafts/test">;

export interface Trial {
  faults: Fault[];
  /** What is wrong at or under this path of the definition. */
  faultAt(...path: Fault["path"]): string | undefined;
  /** The values and groups that rules may name. */
  names: string[];
  nextRuns: number[];
  /** What the draft reads from the page, and what its rules would have sent. */
  test: Loaded<Tried>;
}

const TYPING_MS = 200;
/** Longer, since a test fetches the page. */
const PAUSE_MS = 500;

/** Checks a draft as it is typed, and tries it on the page once that is open. A wrong rule does not stop the reading. */
export function useTrial(draft: WatchDraft, savedName: string | undefined, isOpen: boolean): Trial {
  // Under its saved name a draft is replayed over that watch's history. A new one has none.
  const body = { ...definitionOf(draft), name: savedName };
  const checked = useReply("POST /api/watch-drafts/validate", draft.url.trim() !== "" && { body }, {
    settleMs: TYPING_MS,
  });
  const { faults = [], names = [], nextRuns = [] } = checked.data ?? {};
  const known = useRef(names);
  if (faults.length === 0 || names.length > 0) known.current = names;
  const rules = (body.rules as string[]).filter((_, place) => !faultAt(faults, "rules", place));
  const { every, cron, timezone, notify, tags, ...tried } = { ...body, rules };
  const isUnsound = faults.some(({ path: [setting] }) => setting !== "rules" && `${setting}` in tried);
  const test = useLoad(
    isOpen && !isUnsound && tried,
    async (signal) => (await finishJob(await api("POST /api/watch-drafts/test", { body: tried, signal }), signal))[0]!,
    { settleMs: PAUSE_MS },
  );
  return {
    faults,
    faultAt: (...path) => capitalised(faultAt(faults, ...path)?.message ?? "") || undefined,
    names: known.current,
    nextRuns: draft.cron?.trim() === "" ? [] : nextRuns,
    // While the draft is being checked, a refusal of it is about to be shown beside its field.
    test: checked.pending ? { ...test, error: undefined } : test,
  };
}
