import { deleteIdentity } from "../../fetch/identity.ts";
import type { Platform } from "../../ports/platform.ts";
import { deleteRange, scanItems } from "../../ports/records.ts";
import type { Range } from "../../ports/table.ts";
import { DAY } from "../../text/duration.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import { removeTask, wake } from "../../work/due.ts";
import { LEASE_MS } from "../../work/lease.ts";
import { readTask, type Task } from "../../work/task.ts";
import { CHECK, type CheckState, PURGE, refOf, taskIdOf } from "../check/state.ts";
import type { Watch } from "../definition.ts";
import { ownerOf } from "../login.ts";
import { listWatches, updateWatch } from "../store.ts";
import { chunkKeys, partitionOf, type Section, sortKeyOf } from "./parts.ts";
import { listVersions, type Version } from "./versions.ts";

const KEPT_MS = 365 * DAY;
const KEPT_VERSIONS = 2000;
const BATCH = 100;

async function forget({ table }: Platform, watchId: string, { version, downloaded, parts }: Version): Promise<void> {
  const pk = partitionOf(watchId);
  const rangeOf = (section: Section): Range => ({
    from: sortKeyOf(section, version),
    before: sortKeyOf(section, version + 1),
  });
  const kept = downloaded ? [parts?.page, parts?.screenshot] : [];
  const spared = kept.flatMap((part) => (part ? chunkKeys(watchId, part) : [])).map(({ sk }) => sk);
  // By range, so that the parts of a check that died go too.
  for await (const item of scanItems(table, pk, rangeOf("part")))
    if (!spared.includes(item.sk)) await table.delete([item]);
  await table.delete([{ pk, sk: sortKeyOf("version", version) }]);
}

/** Deletes the entries that are past the retention, but never the baseline or a page that was downloaded. */
async function trim(platform: Platform, { id }: Watch, state: CheckState): Promise<void> {
  const isExpired = ({ version, at }: Version): boolean =>
    version <= state.version - KEPT_VERSIONS || at <= platform.now() - KEPT_MS;
  // Most days there is nothing to delete, which the oldest entry shows.
  for (let from = 0, limit = 1; ; limit = BATCH) {
    const expired = (await listVersions(platform, id, { from, limit })).filter(isExpired);
    if (expired.length === 0) return;
    const unneeded = expired.filter(({ version }) => version !== state.baseline?.version);
    await mapConcurrently(unneeded, 16, (version) => forget(platform, id, version));
    from = expired.at(-1)!.version + 1;
  }
}

/** Applies the retention, and schedules any watch whose save died before it was. */
export async function sweepWatches(platform: Platform): Promise<void> {
  let after: string | undefined;
  do {
    const { watches, next } = await listWatches(platform, after);
    await mapConcurrently(watches, 16, async (watch) => {
      const record = await readTask<CheckState, unknown>(platform, CHECK, taskIdOf(watch));
      if (!watch.paused && !record?.due && !record?.lease) await wake(platform, CHECK, taskIdOf(watch));
      if (record?.state) await trim(platform, watch, record.state);
    });
    after = next;
  } while (after);
}

/** Frees a removed watch's data. It does so twice, since a check that was under way may still have written more. */
export const purgeTask: Task<{ againAt: number }> = {
  ...PURGE,
  async run(turn, platform) {
    const watch = refOf(turn.id);
    await updateWatch(platform, watch, () => undefined);
    await removeTask(platform, CHECK, turn.id);
    await deleteIdentity(platform, ownerOf(watch.id));
    await deleteRange(platform.table, partitionOf(watch.id));
    const againAt = turn.state?.againAt ?? platform.now() + LEASE_MS;
    const finished = againAt <= platform.now();
    await turn.commit(finished ? undefined : { againAt });
    return finished ? undefined : againAt;
  },
};
