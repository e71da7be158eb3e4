import { existsSync } from "node:fs";
import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { Client } from "../../shared/api/node-client.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import type { WatchRow } from "../../shared/watch/overview.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { bold } from "../output.ts";
import { tuneForCrawling } from "../v8.ts";
import { addWatchAddCommand } from "./watch-add.ts";
import { addWatchHistoryCommands } from "./watch-history.ts";
import { addWatchImportCommand } from "./watch-import.ts";
import { addWatchActionCommands, noteSchedule, selectionsOf, TAG_OPTION } from "./watch-many.ts";
import { alertLines, draftItemLines, stateLine, timeOf, valueLines } from "./watch-text.ts";

async function allWatches(api: Client, tag?: string): Promise<{ watches: WatchRow[]; scheduleKept: boolean }> {
  const watches: WatchRow[] = [];
  for (let after: string | undefined; ; ) {
    const page = await api.call("GET /api/watches", { query: { after, tag } });
    watches.push(...page.watches);
    after = page.next;
    if (!after) return { watches, scheduleKept: page.scheduleKept };
  }
}

async function list(context: Context, { tag }: { tag?: string }): Promise<void> {
  const { watches, scheduleKept } = await allWatches(context.api, tag);
  const hasTags = watches.some(({ tags }) => tags.length > 0);
  const isSound = ({ state }: WatchRow): number => Number(state === "ok" || state === "new");
  context.out.list(
    watches.sort((a, b) => isSound(a) - isSound(b)),
    ["Watch", "State", "Last change", "Next run", ...(hasTags ? ["Tags"] : []), "URL"],
    ({ name, state, changedAt, nextRunAt, paused, tags, url }) => [
      name,
      state,
      timeOf(changedAt),
      paused ? "paused" : timeOf(nextRunAt),
      ...(hasTags ? [tags.join(", ")] : []),
      url,
    ],
    tag ? `No watch has the tag "${tag}".` : "There are no watches yet. Make one with: vortal watch add URL",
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

async function check(
  { api, out, preload }: Context,
  given: string[],
  { all, tag }: { all?: boolean; tag?: string },
): Promise<void> {
  if (given.length === 0 && !all && !tag) throw new Refusal("Name the watches to check, or give --tag or --all.");
  if (all || tag) {
    tuneForCrawling();
    preload?.("watch");
  }
  const others = all ? (await allWatches(api)).watches.filter(({ paused }) => !paused) : [];
  const names = [...given, ...others.map(({ name }) => name)];
  if (names.length === 0 && !tag) return;
  for (const body of selectionsOf(names, tag)) {
    for await (const result of api.results(await api.call("POST /api/watch-checks", { body }))) {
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
        const showsText = options.text || state === "missing" || (Object.keys(values).length === 0 && !result.items);
        const lines = text.split("\n").filter(Boolean);
        const count = `${replay.total} alert${replay.total === 1 ? "" : "s"}`;
        return [
          stateLine(result),
          ...valueLines(values),
          ...(showsText ? lines.slice(0, options.text ? undefined : 15).map((line) => `  | ${line}`) : []),
          ...(showsText && !options.text && lines.length > 15 ? ["  | … (see all of it with --text)"] : []),
          ...draftItemLines(result),
          ...outcomes.map(
            ({ rule, fired, why }) => `  ${rule ?? "threshold"} ${fired ? "fires" : "does not fire"}: ${why}`,
          ),
          ...alertLines(alerts),
          replay.versions === 0
            ? "There is no history to replay yet."
            : bold(
                `Over ${replay.versions} stored version${replay.versions === 1 ? "" : "s"}, this would have sent ${count}.`,
              ),
          ...replay.alerts.map(({ at, message }) => `  ${timeOf(at)}  ${message}`),
        ].join("\n");
      });
    }
  }
}

export function addWatchCommands(program: Command): void {
  const group = program.command("watch").description("watch pages and values, and get alerts");
  addWatchAddCommand(group);
  addWatchImportCommand(group);
  group
    .command("list")
    .description("list the watches, broken ones first")
    .option(...TAG_OPTION)
    .action(action(list));
  group.command("show <name>").description("print a watch as a file that add takes").action(action(show));
  group
    .command("check [name...]")
    .description("check watches now, and send what is due")
    .option("--all", "every watch that is not paused")
    .option("--tag <tag>", "every watch that has this tag and is not paused")
    .action(action(check));
  group
    .command("test <file-or-name>")
    .description("show what a draft reads now and replay its rules over the history, storing and sending nothing")
    .option("--text", "print the page's text as patterns see it")
    .action(action(test));
  addWatchHistoryCommands(group);
  addWatchActionCommands(group);
}
