import { setTimeout } from "node:timers/promises";
import type { Platform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { Refusal } from "../../text/refusal.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import type { WatchDefinition } from "../definition.ts";
import { type Accepted, requestOf } from "../login.ts";
import { ambiguitiesStep } from "./steps.ts";

/** A site that is slow to answer must not hold up a save. The first check then tells. */
const PATIENCE_MS = 5 * SECOND;
const AT_ONCE = 16;

/** The values that give a row or column as a bare number, and did not do so before. */
function newlyNumbered({ definition, saved }: Accepted): WatchDefinition["values"] {
  const entries = Object.entries(definition.values).filter(([name, value]) =>
    (["row", "column"] as const).some(
      (axis) => typeof value[axis] === "number" && value[axis] !== saved?.values[name]?.[axis],
    ),
  );
  return Object.fromEntries(entries);
}

async function ambiguitiesOf(platform: Platform, draft: Accepted): Promise<string[]> {
  const definition = { ...draft.definition, values: newlyNumbered(draft) };
  const { fetchShared } = await import("../../fetch/shared-fetch.ts");
  const fetched = await fetchShared(platform, definition.url, requestOf(draft));
  if (fetched.kind !== "page") return [];
  const page = { url: fetched.url, type: fetched.type, body: fetched.body };
  // A page that cannot be read is for the check to report.
  const reasons = await platform.compute(ambiguitiesStep, { page, definition }).catch(() => []);
  return reasons.map((reason) => `${definition.name}: ${reason}`);
}

/** Refuses `row: 2` where the page has a row labelled 2 elsewhere. Only the page can tell, so it is fetched. */
export async function refuseAmbiguousNumbers(platform: Platform, drafts: Accepted[]): Promise<void> {
  const numbered = drafts.filter(
    (draft) => draft.saved?.paused !== "by-user" && Object.keys(newlyNumbered(draft)).length > 0,
  );
  if (numbered.length === 0) return;
  const reasons: string[] = [];
  const waiting = new AbortController();
  const looking = mapConcurrently(numbered, AT_ONCE, async (draft) => {
    if (!waiting.signal.aborted) reasons.push(...(await ambiguitiesOf(platform, draft)));
  });
  await Promise.race([looking, setTimeout(PATIENCE_MS, undefined, waiting)]).finally(() => waiting.abort());
  if (reasons.length > 0) throw new Refusal(reasons.slice(0, 5).join("\n"));
}
