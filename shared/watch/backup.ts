import * as z from "zod";
import { checkSoon } from "../monitor/monitor.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, entryOf, updateRecord } from "../ports/records.ts";
import type { Entry } from "../ports/table.ts";
import { nameSchema, parseInput } from "../text/schema.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { wake } from "../work/due.ts";
import type { BackupSection } from "../work/handlers.ts";
import { readTask, type TaskRecord, taskKey } from "../work/task.ts";
import { CHECK, type CheckState, PURGE, taskIdOf } from "./check/state.ts";
import { checkTask } from "./check/task.ts";
import { definitionOf, type Watch, watchSchema } from "./definition.ts";
import { partitionOf } from "./history/parts.ts";
import { versionEntries } from "./history/versions.ts";
import { readLogin } from "./login.ts";
import { secretSettings } from "./secrets.ts";
import { listWatches, watchKey } from "./store.ts";

const id = z.string().regex(/^[\da-f]{16}$/);
const numbered = z.looseObject({ version: z.number().int().min(0) });

/** A watch follows its history, so that it is never checked while only part of that is back. */
const recordSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("entry"), id, key: z.string().regex(/^(version|download)\/\d+$/), entry: numbered }),
  z.object({
    kind: z.literal("part"),
    id,
    key: z.string().regex(/^part\/[\w/]{1,60}$/),
    base64: z.string().max(410_000),
  }),
  z.object({
    kind: z.literal("watch"),
    id,
    name: nameSchema,
    definition: watchSchema,
    createdAt: z.number(),
    revision: z.number(),
    askedSince: z.number().optional(),
    paused: z.enum(["by-user", "needs-login"]).optional(),
    state: numbered.optional(),
  }),
]);
type WatchRecord = Extract<z.output<typeof recordSchema>, { kind: "watch" }>;

interface Cursor {
  /** The last watch that is done. */
  after?: string;
  /** One whose history is under way. Its state was read first, so all that the state names is in the backup. */
  open?: { record: WatchRecord; from?: string };
}

/** With the page of the table that takes it past this, still under 3 MB. */
const PAGE_BYTES = 512 * 1024;
const PAGE_QUERIES = 200;

function historyRecord(watchId: string, { sk: key, value }: Entry): object {
  if (key.startsWith("part/")) return { kind: "part", id: watchId, key, base64: Buffer.from(value).toString("base64") };
  return { kind: "entry", id: watchId, key, entry: decode(value) };
}

async function restoreWatch(platform: Platform, record: WatchRecord): Promise<string[]> {
  const { id, name, definition, createdAt, revision, askedSince, state } = record;
  await (await import("./check/plan.ts")).requireSound(definition);
  const given: Watch = { ...definition, id, createdAt, revision, askedSince, paused: record.paused };
  const lacksLogin = !(await readLogin(platform, given));
  await updateRecord<TaskRecord<CheckState>>(platform.table, taskKey(CHECK, taskIdOf(given)), (current) =>
    current?.state || !state ? current : { ...current, state },
  );
  const restored: Watch = lacksLogin ? { ...given, paused: given.paused ?? "needs-login" } : given;
  const watch = await updateRecord<Watch, Watch>(platform.table, watchKey(name), (current) => current ?? restored);
  if (watch.id !== id) {
    await wake(platform, PURGE, taskIdOf(given));
    return [`The watch ${name} was not restored, because another has its name.`];
  }
  await checkSoon(platform, CHECK, taskIdOf(watch), watch);
  if (!lacksLogin || !watch.paused) return [];
  return [`The watch ${name} is paused until you add it again with its ${secretSettings(watch).join(" and ")}.`];
}

export const backup: BackupSection = {
  async export(platform, given) {
    let { after, open }: Cursor = JSON.parse(given ?? "{}");
    const records: object[] = [];
    for (let bytes = 0, queries = 0; bytes < PAGE_BYTES && queries < PAGE_QUERIES; queries++) {
      if (!open) {
        const [watch] = (await listWatches(platform, after, 1)).watches;
        if (!watch) return { records };
        const { id, name, createdAt, revision, askedSince, paused } = watch;
        const { state, outbox = [] } = (await readTask(platform, checkTask, taskIdOf(watch))) ?? {};
        records.push(
          ...outbox.flatMap(({ version }) => versionEntries(id, version)).map((it) => historyRecord(id, it)),
        );
        open = {
          record: {
            kind: "watch",
            id,
            name,
            definition: definitionOf(watch),
            createdAt,
            revision,
            askedSince,
            paused,
            state: state && { ...state },
          },
        };
      }
      const { record, from } = open;
      const { items, more } = await platform.table.query(partitionOf(record.id), { from });
      const page = [...items.map((item) => historyRecord(record.id, item)), ...(more ? [] : [record])];
      records.push(...page);
      bytes += JSON.stringify(page).length;
      open = more ? { record, from: items.length > 0 ? `${items.at(-1)!.sk}\u0001` : from } : undefined;
      if (!more) after = record.name;
    }
    return { records, next: JSON.stringify({ after, open } satisfies Cursor) };
  },

  async restore(platform, given) {
    const records = given.map((record) => parseInput(recordSchema, record));
    const history = records.flatMap((record): Entry[] => {
      if (record.kind === "watch") return [];
      const key = { pk: partitionOf(record.id), sk: record.key };
      return [
        record.kind === "entry" ? entryOf(key, record.entry) : { ...key, value: Buffer.from(record.base64, "base64") },
      ];
    });
    await platform.table.put([...new Map(history.map((entry) => [entry.pk + entry.sk, entry])).values()]);
    const watches = records.filter((record) => record.kind === "watch");
    return (await mapConcurrently(watches, 32, (record) => restoreWatch(platform, record))).flat();
  },
};
