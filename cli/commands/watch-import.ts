import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import type { Command } from "commander";
import type { ReplyOf } from "../../shared/api/types.ts";
import type { ImportedWatch } from "../../shared/import/import.ts";
import { action, type Context } from "../context.ts";
import { readBytes } from "../files.ts";
import { bold } from "../output.ts";
import { noteSchedule, repeated } from "./watch-many.ts";

interface ImportOptions {
  dryRun?: boolean;
  every?: string;
  tag?: string;
  notify?: string;
  ignoreRobots?: boolean;
}

const VERBS = { new: "Would import", imported: "Imported", exists: "Already there:", skipped: "Skipped" };

function describe({ name, status, kind, url, schedule, paused, notify = [], notes }: ImportedWatch): string {
  const facts = [url, paused ? "paused" : schedule, notify.length > 0 && `to ${notify.join(", ")}`].filter(Boolean);
  const what = `${VERBS[status]} ${kind === "price" ? "the price watch " : ""}${bold(name)}`;
  return [facts.length > 0 ? `${what} (${facts.join(", ")})` : what, ...notes.map((note) => `  ${note}`)].join("\n");
}

function summary(watches: ImportedWatch[], dryRun: boolean | undefined): string {
  const taken = watches.filter(({ status }) => status === "new" || status === "imported");
  const count = (wanted: string): number => watches.filter(({ status }) => status === wanted).length;
  const changed = taken.filter(({ notes }) => notes.length > 0).length;
  const parts = [
    `${dryRun ? VERBS.new : VERBS.imported} ${taken.length} of ${watches.length}`,
    changed > 0 && `${changed} of them with a note`,
    count("exists") > 0 && `${count("exists")} already there`,
    count("skipped") > 0 && `${count("skipped")} skipped`,
  ];
  return `${parts.filter(Boolean).join(", ")}.${dryRun ? " Nothing was saved." : ""}`;
}

/** A backup is read only where its settings lie. Of anything but a plain file, reading names the fault or takes the pipe. */
async function openFile(path: string): Promise<Blob> {
  const isPlain = (await stat(path).catch(() => undefined))?.isFile();
  return isPlain ? openAsBlob(path) : new Blob([(await readBytes(path)) as Uint8Array<ArrayBuffer>]);
}

async function importFile(context: Context, path: string, { tag, ...options }: ImportOptions): Promise<void> {
  const { api, out } = context;
  const { packForImport } = await import("../../shared/import/condense.ts");
  const base64 = await packForImport(await openFile(path));
  const watches: ImportedWatch[] = [];
  const notes = new Set<string>();
  let kept = true;
  for (let from: number | undefined = 0; from !== undefined; ) {
    const report: ReplyOf<"POST /api/watch-imports"> = await api.call("POST /api/watch-imports", {
      body: { ...options, tags: tag, base64, from },
    });
    for (const watch of report.watches) out.result(watch, describe);
    for (const note of report.notes) notes.add(note);
    watches.push(...report.watches);
    [from, kept] = [report.next, report.scheduleKept];
  }
  for (const note of [summary(watches, options.dryRun), ...notes]) out.note(note);
  if (!options.dryRun) noteSchedule(context, kept);
}

export function addWatchImportCommand(group: Command): void {
  group
    .command("import <file>")
    .description("take the watches of a changedetection.io backup, urlwatch or webchanges, OPML or a list of addresses")
    .option("--dry-run", "say what would be imported and what would be lost, and save nothing")
    .option("--every <time>", "for watches that have no schedule in the file (default: 1h)")
    .option("--tag <tags>", "given to every watch, separated by commas", repeated)
    .option("--notify <recipients>", "for watches that have no recipient in the file", repeated)
    .option("--ignore-robots", "lift robots.txt for them, which the other programs do not read")
    .action(action(importFile));
}
