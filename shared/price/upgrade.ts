import type { Platform } from "../ports/platform.ts";
import { updateRecord } from "../ports/records.ts";
import { type TaskRecord, taskKey } from "../work/task.ts";
import { PRICE_CHECK } from "./check/state.ts";
import { listPriceWatches } from "./store.ts";

type Fields = Record<string, unknown>;

/** A state of format 1 under the names of format 2. Anything else is returned as it is. */
export function upgradeState(state: unknown): unknown {
  const { marks, about, round, shops, ...rest } = (state ?? {}) as Fields;
  if (!marks || !Array.isArray(shops)) return state;
  const upgradeShop = ({ trouble, told, news, ...shop }: Fields): Fields => ({
    ...shop,
    problem: trouble,
    alertedAmount: told,
    changes: news,
    readByOldReader: true,
  });
  return { ...rest, baselines: marks, productKey: about, progress: round, shops: shops.map(upgradeShop) };
}

export async function upgrade(platform: Platform): Promise<void> {
  for (const { definition } of await listPriceWatches(platform)) {
    await updateRecord<TaskRecord>(
      platform.table,
      taskKey(PRICE_CHECK, definition.name),
      (task) => task && { ...task, state: upgradeState(task.state) },
    );
  }
}
