import { upgradeAlert } from "../alert/upgrade.ts";
import { fitsSecret, loginsIn, withoutLoginsIn, writeLogins } from "../fetch/login.ts";
import type { Platform } from "../ports/platform.ts";
import { updateRecord } from "../ports/records.ts";
import type { Fields } from "../watch/read/json.ts";
import { type TaskRecord, taskKey } from "../work/task.ts";
import type { Effect } from "./check/check.ts";
import { PRICE_CHECK } from "./check/state.ts";
import { upgradeHistory } from "./history.ts";
import { addressesOf, keyOf, listPriceWatches, loginOwner, type StoredWatch } from "./store.ts";

/** What the old reader said of a page that it was given but could not read. */
const FOUND_NO_PRICE = /^(the page shows no price|no amount on|the page lists several|the price could be)/;

/** A state of format 1 under the names of format 2, and without passwords. Anything else is returned as it is. */
export function upgradeState(state: unknown): unknown {
  const { marks, about, round, shops, checked, ...rest } = (state ?? {}) as Fields;
  if (!marks || !Array.isArray(shops)) return state;
  const upgradeShop = ({ trouble, told, news, ...shop }: Fields): Fields => ({
    ...shop,
    problem: trouble,
    alertedAmount: told,
    changes: news,
    readByOldReader: shop.last !== undefined || FOUND_NO_PRICE.test(String(trouble)),
  });
  // Two addresses that differed only in their logins are now one shop.
  const byUrl = new Map(withoutLoginsIn(shops).map((shop: Fields) => [shop.url, upgradeShop(shop)]));
  // Its alerts may name a shop by its password, and were only for the command that asked for the check.
  rest.checked = checked && { ...checked, alerts: [] };
  return withoutLoginsIn({ ...rest, baselines: marks, productKey: about, progress: round, shops: [...byUrl.values()] });
}

export async function upgrade(platform: Platform): Promise<void> {
  for (const stored of await listPriceWatches(platform)) {
    const { name } = stored.definition;
    const logins = loginsIn(addressesOf(stored));
    // Format 1 never sent them, so more than Secrets can hold is no reason to stop.
    if (Object.keys(logins).length > 0 && fitsSecret(logins)) await writeLogins(platform, loginOwner(name), logins);
    await updateRecord<StoredWatch>(platform.table, keyOf(name), (current) => current && withoutLoginsIn(current));
    await upgradeHistory(platform, name);
    await updateRecord<TaskRecord<unknown, Effect>>(platform.table, taskKey(PRICE_CHECK, name), (task) => {
      const outbox = task?.outbox?.map((effect) =>
        "alert" in effect ? { alert: upgradeAlert(effect.alert) } : effect,
      );
      return task && withoutLoginsIn({ ...task, outbox, state: upgradeState(task.state) });
    });
  }
}
