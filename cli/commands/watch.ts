import { existsSync } from "node:fs";
import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { Client } from "../../shared/api/node-client.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import type { WatchRow } from "../../shared/watch/overview.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { bold } from "../output.ts";
import { addWatchHistoryCommands } from "./watch-history.ts";
import { alertLines, stateLine, timeOf, valueLines } from "./watch-text.ts";

/** A thousand usual watches make a request of well under a megabyte. */
const BATCH = 1000;
const MAX_BATCH_BYTES = 3 * 2 ** 20;

function batchesOf<T>(items: T[]): T[][] {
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

function noteSchedule({ out }: Context, kept: boolean): void {
  if (!kept) out.note("No server is running to keep the schedule. Start one with: vortal serve");
}

async function allWatches(api: Client): Promise<{ watches: WatchRow[]; scheduleKept: boolean }> {
  const watches: WatchRow[] = [];
  for (let after: string | undefined; ; ) {
    const page = await api.call("GET /api/watches", { query: { after } });
    watches.push(...page.watches);
    after = page.next;
    if (!after) return { watches, scheduleKept: page.scheduleKept };
  }
}

async function add(context: Context, files: string[]): Promise<void> {
  const { api, out } = context;
  const batches = batchesOf((await Promise.all(files.map(readDefinitions))).flat().filter((entry) => entry !== null));
  // The first is checked as it is saved, and nothing is saved unless all are sound.
  for (const body of batches.slice(1))
    await api.call("POST /api/watches", { body: unchecked(body), query: { dryRun: true } });
  let kept = true;
  for (const body of batches) {
    const saved = await api.call("POST /api/watches", { body: unchecked(body) });
    const warnings = new Map<string, string>();
    for await (const { name, warning } of api.results(saved)) warnings.set(name, warning);
    for (const watch of saved.watches) {
      const warning = warnings.get(watch.name);
      out.result(
        { ...watch, warning },
        ({ name, schedule, paused }) => `Saved ${name}, ${paused ? "paused" : `checked ${schedule}`}.`,
      );
      if (warning) out.note(`${watch.name}: ${warning}`);
    }
    kept = saved.scheduleKept;
  }
  noteSchedule(context, kept);
}

async function list(context: Context): Promise<void> {
  const { watches, scheduleKept } = await allWatches(context.api);
  const isSound = ({ state }: WatchRow): number => Number(state === "ok" || state === "new");
  context.out.list(
    watches.sort((a, b) => isSound(a) - isSound(b)),
    ["Watch", "State", "Last change", "Next run", "URL"],
    ({ name, state, changedAt, nextRunAt, paused, url }) => [
      name,
      state,
      timeOf(changedAt),
      paused ? "paused" : timeOf(nextRunAt),
      url,
    ],
    "There are no watches yet. Make one with: vortal watch add FILE.yaml",
  );
  if (watches.length > 0) noteSchedule(context, scheduleKept);
}

async function show(context: Context, watch: string): Promise<void> {
  const { stringify } = await import("yaml");
  const shown = await context.api.call("GET /api/watches/{watch}", { params: { watch } });
  context.out.result(shown, ({ definition, values, nextRunAt, paused }) => {
    const isSet = (value: unknown): boolean =>
      value !== false && (typeof value !== "object" || Object.keys(value!).length > 0);
    const settings = Object.fromEntries(Object.entries(definition).filter(([, value]) => isSet(value)));
    const status = [stateLine(shown), paused ? "paused" : `next run ${timeOf(nextRunAt)}`, ...valueLines(values)];
    return `${status.map((line) => `# ${line.trim()}\n`).join("")}${stringify(settings).trimEnd()}`;
  });
  noteSchedule(context, shown.scheduleKept);
}

async function check({ api, out }: Context, given: string[], { all }: { all?: boolean }): Promise<void> {
  if (given.length === 0 && !all) throw new Refusal("Name the watches to check, or give --all.");
  const others = all ? (await allWatches(api)).watches.filter(({ paused }) => !paused) : [];
  for (const names of batchesOf([...given, ...others.map(({ name }) => name)])) {
    for await (const result of api.results(await api.call("POST /api/watch-checks", { body: { names } }))) {
      out.result(result, ({ state, changed, note, values, alerts }) => {
        const news = state === "ok" ? `, ${changed ? "changed" : "no change"}` : "";
        return [
          stateLine(result) + news,
          ...(note ? [`  ${note}`] : []),
          ...valueLines(values),
          ...alertLines(alerts),
        ].join("\n");
      });
    }
  }
}

async function test({ api, out }: Context, given: string, options: { text?: boolean }): Promise<void> {
  const drafts =
    existsSync(given) || /\.(ya?ml|json)$/i.test(given)
      ? await readDefinitions(given)
      : [(await api.call("GET /api/watches/{watch}", { params: { watch: given } })).definition];
  for (const body of drafts) {
    for await (const result of api.results(await api.call("POST /api/watch-drafts/test", { body: unchecked(body) }))) {
      out.result(result, ({ state, values, text, outcomes, alerts, replay }) => {
        const showsText = options.text || state === "missing" || Object.keys(values).length === 0;
        const lines = text.split("\n").filter(Boolean);
        const count = `${replay.total} alert${replay.total === 1 ? "" : "s"}`;
        return [
          stateLine(result),
          ...valueLines(values),
          ...(showsText ? lines.slice(0, options.text ? undefined : 15).map((line) => `  | ${line}`) : []),
          ...(showsText && !options.text && lines.length > 15 ? ["  | … (see all of it with --text)"] : []),
          ...outcomes.map(
            ({ rule, fired, why }) => `  ${rule ?? "threshold"} ${fired ? "fires" : "does not fire"}: ${why}`,
          ),
          ...alertLines(alerts),
          replay.versions === 0
            ? "There is no history to replay yet."
            : bold(`Over ${replay.versions} stored versions, this would have sent ${count}.`),
          ...replay.alerts.map(({ at, message }) => `  ${timeOf(at)}  ${message}`),
        ].join("\n");
      });
    }
  }
}

export function addWatchCommands(program: Command): void {
  const group = program.command("watch").description("watch pages and values, and get alerts");
  group
    .command("add <file...>")
    .description("save the watches of YAML files; a known name keeps its history")
    .action(action(add));
  group.command("list").description("list the watches, broken ones first").action(action(list));
  group.command("show <name>").description("print a watch as a file that add takes").action(action(show));
  group
    .command("check [name...]")
    .description("check watches now, and send what is due")
    .option("--all", "every watch that is not paused")
    .action(action(check));
  group
    .command("test <file-or-name>")
    .description("show what a draft reads now and replay its rules over the history, storing and sending nothing")
    .option("--text", "print the page's text as patterns see it")
    .action(action(test));
  addWatchHistoryCommands(group);
  group
    .command("pause <name>")
    .description("stop a watch's scheduled checks")
    .action(
      action(async ({ api, out }, watch: string) => {
        out.result(await api.call("POST /api/watches/{watch}/pause", { params: { watch } }), () => `Paused ${watch}.`);
      }),
    );
  group
    .command("resume <name>")
    .description("check a paused watch again")
    .action(
      action(async (context, watch: string) => {
        const resumed = await context.api.call("POST /api/watches/{watch}/resume", { params: { watch } });
        context.out.result(resumed, () => `Resumed ${watch}.`);
        noteSchedule(context, resumed.scheduleKept);
      }),
    );
  group
    .command("remove <name>")
    .description("remove a watch with its history and downloads")
    .action(
      action(async ({ api, out }, watch: string) => {
        await api.call("DELETE /api/watches/{watch}", { params: { watch } });
        out.result({ removed: watch }, () => `Removed ${watch}.`);
      }),
    );
}
