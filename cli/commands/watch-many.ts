import type { Command } from "commander";
import type { BodyOf } from "../../shared/api/types.ts";
import type { WatchRow } from "../../shared/watch/overview.ts";
import { action, type Context } from "../context.ts";

/** A thousand usual watches make a request of well under a megabyte. */
const BATCH = 1000;
const MAX_BATCH_BYTES = 3 * 2 ** 20;

export const TAG_OPTION = ["--tag <tag>", "every watch that has this tag"] as const;

export function batchesOf<T>(items: T[]): T[][] {
  const batches: T[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    const size = Buffer.byteLength(JSON.stringify(item ?? null));
    if (bytes + size > MAX_BATCH_BYTES || batches.at(-1)!.length === BATCH) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(item);
    bytes += size;
  }
  return batches;
}

/** The requests that cover these names and this tag. */
export function selectionsOf(names: string[], tag: string | undefined): { names: string[]; tag?: string }[] {
  const [first = [], ...rest] = batchesOf(names);
  return [{ names: first, tag }, ...rest.map((names) => ({ names }))];
}

/** For an option that may be given several times. */
export const repeated = (value: string, before: string | undefined): string => (before ? `${before},${value}` : value);

export function noteSchedule({ out }: Context, kept: boolean): void {
  if (!kept) out.note("No server is running to keep the schedule. Start one with: vortal serve");
}

type Kind = BodyOf<"POST /api/watch-actions">["action"];

const ACTIONS: Record<Kind, [description: string, done: (watch: WatchRow) => string]> = {
  pause: ["stop the scheduled checks of watches", ({ name }) => `Paused ${name}.`],
  resume: ["check paused watches again", ({ name }) => `Resumed ${name}.`],
  remove: ["remove watches with their history and downloads", ({ name }) => `Removed ${name}.`],
  tag: ["add tags to watches, or remove them", ({ name, tags }) => `${name}: ${tags.join(", ") || "no tags"}`],
};

async function act(context: Context, kind: Kind, names: string[], options: Record<string, string>): Promise<void> {
  const { api, out } = context;
  let kept = true;
  for (const selection of selectionsOf(names, options.tag)) {
    const body = { ...selection, action: kind, add: options.add, remove: options.remove };
    const { watches, failed, scheduleKept } = await api.call("POST /api/watch-actions", { body });
    for (const watch of watches)
      out.result(kind === "remove" ? { removed: watch.name } : watch, () => ACTIONS[kind][1](watch));
    for (const { name, error } of failed) out.failure({ id: name, error });
    kept = scheduleKept;
  }
  if (kind === "resume") noteSchedule(context, kept);
}

export function addWatchActionCommands(group: Command): void {
  for (const kind of Object.keys(ACTIONS) as Kind[]) {
    const command = group
      .command(`${kind} [name...]`)
      .description(ACTIONS[kind][0])
      .option(...TAG_OPTION)
      .action(
        action((context, names: string[], options: Record<string, string>) => act(context, kind, names, options)),
      );
    if (kind !== "tag") continue;
    command.option("--add <tags>", "separated by commas", repeated);
    command.option("--remove <tags>", "separated by commas", repeated);
  }
}
