import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { ReplyOf } from "../../shared/api/types.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { isUrlArgument } from "../url-list.ts";
import { batchesOf, noteSchedule, repeated } from "./watch-many.ts";

interface UrlOptions {
  tag?: string;
  [setting: string]: string | undefined;
}

async function report({ api, out }: Context, saved: ReplyOf<"POST /api/watches">): Promise<boolean> {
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
  return saved.scheduleKept;
}

async function watchesIn(file: string): Promise<unknown[]> {
  const entries = (await readDefinitions(file)).filter((entry) => entry !== null);
  const isForeign = (entry: unknown): boolean =>
    typeof entry === "string" || (typeof entry === "object" && ["navigate", "command"].some((key) => key in entry!));
  if (entries.some(isForeign))
    throw new Refusal(
      `${file} does not hold settings such as "name: ...". For another program's file or a list of addresses, use: vortal watch import ${file}`,
    );
  return entries;
}

async function add(context: Context, given: string[], { tag, ...settings }: UrlOptions): Promise<void> {
  const { api } = context;
  const [urls, files] = [given.filter(isUrlArgument), given.filter((entry) => !isUrlArgument(entry))];
  if (files.length > 0 && (tag || Object.keys(settings).length > 0)) {
    throw new Refusal(
      `These options go with addresses, and ${files[0]} is taken for a file, which holds its settings.`,
    );
  }
  const batches = batchesOf((await Promise.all(files.map(watchesIn))).flat());
  // The first is checked as it is saved, and nothing is saved unless all are sound.
  for (const body of batches.slice(urls.length > 0 ? 0 : 1))
    await api.call("POST /api/watches", { body: unchecked(body), query: { dryRun: true } });
  let kept = true;
  for (const batch of batchesOf(urls)) {
    const body = { ...settings, urls: batch, tags: tag };
    kept = await report(context, await api.call("POST /api/watch-urls", { body }));
  }
  for (const body of batches)
    kept = await report(context, await api.call("POST /api/watches", { body: unchecked(body) }));
  noteSchedule(context, kept);
}

export function addWatchAddCommand(group: Command): void {
  group
    .command("add <url-or-file...>")
    .description("watch addresses, or save the watches of YAML files; a known name keeps its history")
    .option("--name <name>", "for one address (default: made from the address)")
    .option("--every <time>", "how often to check, such as 15m (default: 1h)")
    .option("--cron <fields>", 'when to check, such as "0 7 * * 1-5"')
    .option("--timezone <zone>", "of --cron (default: UTC)")
    .option("--css <selector>", "the part of the page to watch")
    .option("--xpath <path>", "the same, as an XPath")
    .option("--tag <tags>", "tags, separated by commas", repeated)
    .option("--notify <recipients>", "mail addresses or names of webhooks, separated by commas", repeated)
    .action(action(add));
}
