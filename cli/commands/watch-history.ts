import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import type { HistoryEntry } from "../../shared/api/watch-history.ts";
import { fileNameOf } from "../../shared/text/attachment.ts";
import { Refusal, reasonOf } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { wholeNumber } from "../options.ts";
import { alertLines, markedText, stateLine, timeOf } from "./watch-text.ts";

const PAGE = 200;

function describe({
  version,
  at,
  state,
  reason,
  note,
  changes,
  difference,
  outcomes,
  alerts,
  downloaded,
  screenshot,
}: HistoryEntry): string {
  return [
    stateLine({ name: `#${version} ${timeOf(at)}`, state, reason }),
    ...(note ? [`  ${note}`] : []),
    ...changes.map((change) => `  ${change.label}: ${change.old === null ? "" : `${change.old} -> `}${change.new}`),
    ...(difference.length > 0 ? [markedText(difference).replace(/^/gm, "  | ")] : []),
    ...outcomes.map(({ rule, fired, why }) => `  ${rule ?? "threshold"} ${fired ? "fired" : "did not fire"}: ${why}`),
    ...alertLines(alerts),
    ...(screenshot ? ["  It has a screenshot."] : []),
    ...(downloaded ? ["  The page is kept for good."] : []),
  ].join("\n");
}

async function history(
  { api, out }: Context,
  watch: string,
  options: { limit: number; downloads?: boolean },
): Promise<void> {
  const operation = options.downloads ? "GET /api/watches/{watch}/downloads" : "GET /api/watches/{watch}/history";
  let before: number | undefined;
  for (let left = options.limit; left > 0; left -= PAGE) {
    const { versions, next } = await api.call(operation, {
      params: { watch },
      query: { before, limit: Math.min(left, PAGE) },
    });
    for (const version of versions) out.result(version, describe);
    if (!before && versions.length === 0) {
      out.note(options.downloads ? "No rule has called download() yet." : `${watch} has not been checked yet.`);
    }
    before = next;
    if (!before) return;
  }
}

async function diff({ api, out }: Context, watch: string, version: string, { from }: { from?: number }): Promise<void> {
  const entry = await api.call("GET /api/watches/{watch}/history/{version}", {
    params: { watch, version },
    query: { from },
  });
  out.result(entry, ({ difference }) => markedText(difference));
}

async function series({ api, out }: Context, watch: string, value: string | undefined): Promise<void> {
  const call = { params: { watch }, query: { value } };
  const { names, points } = await api.call("GET /api/watches/{watch}/series", call);
  if (value && names.length === 0) throw new Refusal(`The history of ${watch} has no value "${value}".`);
  if (!out.json) {
    const csv = await (await api.request("GET /api/watches/{watch}/series.csv", call)).text();
    return out.result(csv, () => csv.trimEnd());
  }
  for (const { values, ...point } of points) {
    out.result({ ...point, values: Object.fromEntries(names.map((name, at) => [name, values[at]])) }, String);
  }
}

async function saveFile(
  out: Context["out"],
  response: Response,
  result: { name: string; version: number },
  file = fileNameOf(response) ?? "page",
): Promise<void> {
  await writeFile(file, Buffer.from(await response.arrayBuffer())).catch((error: unknown) => {
    throw new Error(`${file} could not be written: ${reasonOf(error)}`);
  });
  out.result({ ...result, file }, () => `Saved ${file}.`);
}

async function download(
  { api, out }: Context,
  watch: string,
  given: string | undefined,
  options: { output?: string },
): Promise<void> {
  const latest = async (): Promise<string> => {
    const [kept] = (await api.call("GET /api/watches/{watch}/downloads", { params: { watch }, query: { limit: 1 } }))
      .versions;
    if (!kept)
      throw new Refusal(`No rule of ${watch} has called download() yet. Name a version from: vortal watch history`);
    return String(kept.version);
  };
  const version = given ?? (await latest());
  const response = await api.request("GET /api/watches/{watch}/history/{version}/page", { params: { watch, version } });
  await saveFile(out, response, { name: watch, version: Number(version) }, options.output);
}

async function screenshot(
  { api, out }: Context,
  watch: string,
  given: string | undefined,
  options: { output?: string },
): Promise<void> {
  const latest = async (): Promise<string> => {
    const { versions } = await api.call("GET /api/watches/{watch}/history", { params: { watch } });
    const pictured = versions.find((entry) => entry.screenshot);
    if (!pictured) throw new Refusal(`${watch} has no screenshot. With render: always, each new version gets one.`);
    return String(pictured.version);
  };
  const params = { watch, version: given ?? (await latest()) };
  const response = await api.request("GET /api/watches/{watch}/history/{version}/screenshot", { params });
  await saveFile(out, response, { name: watch, version: Number(params.version) }, options.output);
}

export function addWatchHistoryCommands(group: Command): void {
  group
    .command("history <name>")
    .description("show what a watch saw and why each rule did or did not fire, newest first")
    .option("--limit <n>", "how many entries", wholeNumber, 200)
    .option("--downloads", "only those that download() kept")
    .action(action(history));
  group
    .command("diff <name> <version>")
    .description("print all that is watched in a version, with its changes marked word by word")
    .option("--from <version>", "compare with this one instead of the one before", wholeNumber)
    .action(action(diff));
  group
    .command("series <name> [value]")
    .description("print the values at every version, as CSV")
    .action(action(series));
  group
    .command("download <name> [version]")
    .description("save a version's page; by default the last that download() kept")
    .option("-o, --output <file>", "where to save it")
    .action(action(download));
  group
    .command("screenshot <name> [version]")
    .description("save the picture of a rendered version; by default the latest")
    .option("-o, --output <file>", "where to save it")
    .action(action(screenshot));
}
