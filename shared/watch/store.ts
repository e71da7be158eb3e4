import { checkSoon } from "../monitor/monitor.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, listRecords, readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { wake } from "../work/due.ts";
import { CHECK, PURGE, taskIdOf, type WatchRef } from "./check/state.ts";
import type { Watch } from "./definition.ts";
import { readLogin } from "./login.ts";
import { secretSettings } from "./secrets.ts";

export const WATCHES = "watch";

export const watchKey = (name: string): Key => ({ pk: WATCHES, sk: name.trim().toLowerCase().slice(0, 200) || " " });

export const findWatch = ({ table }: Platform, name: string): Promise<Watch | undefined> =>
  readRecord(table, watchKey(name));

export async function getWatch(platform: Platform, name: string): Promise<Watch> {
  const watch = await findWatch(platform, name);
  if (!watch) throw new Refusal(`There is no watch named "${name}". See them with: vortal watch list`, "not-found");
  return watch;
}

export const allWatches = ({ table }: Platform): Promise<Watch[]> => listRecords(table, WATCHES);

/** One page of the watches, by name. */
export async function listWatches(
  { table }: Platform,
  after?: string,
  limit?: number,
): Promise<{ watches: Watch[]; next?: string }> {
  const { items, more } = await table.query(WATCHES, { from: after && `${after}\u0001`, limit });
  return { watches: items.map(({ value }) => decode<Watch>(value)), next: more ? items.at(-1)?.sk : undefined };
}

/** Changes a watch, unless it has been removed meanwhile. */
export function updateWatch(
  { table }: Platform,
  { name, id }: WatchRef,
  change: (watch: Watch) => Watch | undefined,
): Promise<Watch | undefined> {
  return updateRecord<Watch>(table, watchKey(name), (current) => (current?.id === id ? change(current) : current));
}

export async function pauseWatch(platform: Platform, watch: Watch): Promise<void> {
  await updateWatch(platform, watch, (current) => ({ ...current, paused: "by-user" }));
}

export async function resumeWatch(platform: Platform, watch: Watch): Promise<void> {
  if (!(await readLogin(platform, watch))) {
    throw new Refusal(
      `${watch.name} has lost its login. Add it again with its ${secretSettings(watch).join(" and ")} first.`,
      "conflict",
    );
  }
  await updateWatch(platform, watch, (current) => ({ ...current, paused: undefined }));
  await checkSoon(platform, CHECK, taskIdOf(watch), {});
}

/** Takes the watch out of sight at once. Its history is freed in the background. */
export async function removeWatch(platform: Platform, watch: Watch): Promise<void> {
  await wake(platform, PURGE, taskIdOf(watch));
  await updateWatch(platform, watch, () => undefined);
}
