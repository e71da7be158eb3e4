import * as z from "zod";
import { isAddress, notifySchema } from "../alert/recipient.ts";
import { readMailSetup, readSettings } from "../alert/settings.ts";
import { checkRecipients, saveWebhook } from "../alert/webhooks.ts";
import { withoutLogin } from "../fetch/login.ts";
import { nameGiver } from "../monitor/names.ts";
import { describeSchedule, scheduleSettings } from "../monitor/schedule.ts";
import type { Platform } from "../ports/platform.ts";
import { savePriceWatch, setPaused } from "../price/store.ts";
import { clip } from "../text/clip.ts";
import { SECOND } from "../text/duration.ts";
import { checkField, Refusal } from "../text/refusal.ts";
import { flagSchema, parseInput } from "../text/schema.ts";
import { tagsSchema, watchSchema } from "../watch/definition.ts";
import { acceptWatch, saveWatches } from "../watch/save.ts";
import { pauseWatch } from "../watch/store.ts";
import type { Candidate } from "./fit.ts";
import { listKnown, matchKnown } from "./known.ts";
import type { Format } from "./read.ts";
import { recipientsFor } from "./recipients.ts";
import { readStep } from "./steps.ts";

export const importOptionsSchema = z.object({
  dryRun: flagSchema.default(false).describe("Only says what would be done"),
  every: scheduleSettings.every.describe("For watches that have no schedule in the file"),
  tags: tagsSchema.describe("Given to every watch"),
  notify: notifySchema.describe("For watches that have no recipient in the file"),
  ignoreRobots: flagSchema.default(false),
  from: z.number().int().min(0).default(0).describe("The `next` of the reply before"),
});
type Options = z.output<typeof importOptionsSchema>;

export interface ImportedWatch {
  name: string;
  /** `new` in a dry run is what would be `imported`. One that `exists` is left as it is. */
  status: "new" | "imported" | "exists" | "skipped";
  kind?: "watch" | "price";
  url?: string;
  schedule?: string;
  paused?: boolean;
  notify?: string[];
  /** What could not be carried over, or why it is skipped. */
  notes: string[];
}

export interface ImportReport {
  format: Format;
  total: number;
  watches: ImportedWatch[];
  /** On the file as a whole. */
  notes: string[];
  /** Set if time ran out. Send the same request again with this as `from`. */
  next?: number;
}

type Usable = Exclude<Candidate, { kind: "skipped" }>;

/** Leaves room for reading the file, and for the last saves, in the 29 seconds that a request has on AWS. */
const SAVING_MS = 12 * SECOND;
const AT_ONCE = 32;

function withOptions<Some extends Usable>(candidate: Some, name: string, found: string[], options: Options): Some {
  const { every, cron, ignoreRobots } = candidate.definition;
  const tags = candidate.kind === "watch" && [
    ...new Set([...(candidate.definition.tags ?? []), ...(options.tags ?? [])]),
  ];
  const definition = {
    ...candidate.definition,
    name,
    every: every ?? (cron ? undefined : options.every),
    notify: found.length > 0 ? [...new Set(found)] : options.notify,
    ignoreRobots: options.ignoreRobots || ignoreRobots,
    ...(tags && { tags }),
  };
  return { ...candidate, name, definition };
}

/** Only under a name that is free, so nothing is ever overwritten. */
async function save(platform: Platform, candidate: Usable): Promise<void> {
  if (candidate.kind === "price") {
    await savePriceWatch(platform, candidate.definition, "new");
    if (candidate.paused) await setPaused(platform, candidate.name, true);
    return;
  }
  const accepted = await acceptWatch(platform, parseInput(watchSchema, candidate.definition));
  const [watch] = await saveWatches(platform, [accepted], "new");
  if (candidate.paused) await pauseWatch(platform, watch!);
}

async function carryOut(platform: Platform, candidate: Usable, { dryRun }: Options): Promise<ImportedWatch> {
  const { name, kind, url, paused, notes, definition } = candidate;
  try {
    if (!dryRun) await save(platform, candidate);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { name, status: "skipped", notes: [error.message] };
  }
  const shown = {
    url: clip(withoutLogin(url), 300),
    schedule: describeSchedule(definition),
    notify: definition.notify,
  };
  return { name, status: dryRun ? "new" : "imported", kind, paused, ...shown, notes: [...new Set(notes)] };
}

async function mailNotes(platform: Platform, watches: ImportedWatch[]): Promise<string[]> {
  if (!watches.some(({ notify }) => notify?.some(isAddress))) return [];
  if ((await readMailSetup(platform, await readSettings(platform))).server) return [];
  return ["No mail server is set, and none is taken from the file. Alerts by mail wait until there is one."];
}

/**
 * Imports the watches of a file that are not there yet. It is no job, since a job's input is stored and the file holds
 * secrets. A request does what it has time for, and repeating one does no harm.
 */
export async function importWatches(platform: Platform, file: Uint8Array, options: Options): Promise<ImportReport> {
  await checkField("notify", () => checkRecipients(platform, options.notify));
  const { format, candidates, notes } = await checkField("base64", () => platform.compute(readStep, file));
  const [known, recipients] = await Promise.all([listKnown(platform), recipientsFor(platform)]);
  const matches = matchKnown(candidates, known);
  const namesOf = (kind: string): string[] => known.filter((one) => one.kind === kind).map(({ name }) => name);
  const freeName = { watch: nameGiver(namesOf("watch")), price: nameGiver(namesOf("price")) };

  function plan(candidate: Candidate, at: number): Usable | ImportedWatch {
    if (candidate.kind === "skipped") return { name: candidate.name, status: "skipped", notes: candidate.notes };
    const { kind, name, url, destinations, notes } = candidate;
    if (matches[at])
      return { name: matches[at].name, status: "exists", kind, url: clip(withoutLogin(url), 300), notes: [] };
    return withOptions(candidate, freeName[kind](name), recipients.of(destinations, notes), options);
  }

  const deadline = platform.now() + SAVING_MS;
  const watches: ImportedWatch[] = [];
  let at = options.from;
  for (; at < candidates.length && (options.dryRun || platform.now() < deadline); at += AT_ONCE) {
    const planned = candidates.slice(at, at + AT_ONCE).map((candidate, place) => plan(candidate, at + place));
    for (const webhook of options.dryRun ? [] : recipients.added.splice(0))
      await saveWebhook(platform, { ...webhook, replace: false });
    watches.push(
      ...(await Promise.all(planned.map((one) => ("status" in one ? one : carryOut(platform, one, options))))),
    );
  }
  const next = at < candidates.length ? at : undefined;
  return {
    format,
    total: candidates.length,
    watches,
    notes: [...notes, ...(await mailNotes(platform, watches))],
    next,
  };
}
