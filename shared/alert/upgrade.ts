import { withoutLoginsIn } from "../fetch/login.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, encode, scanItems, updateRecord } from "../ports/records.ts";
import type { Alert } from "./alert.ts";
import { ALERTS, type KeptAlert } from "./store.ts";

/** Format 1 left passwords in the addresses of shops and pages. A watch never had one, and quotes its page. */
export function upgradeAlert<Old extends Alert>(alert: Old): Old {
  if (alert.source.kind === "watch") return alert;
  if (alert.source.kind === "search") return withoutLoginsIn(alert);
  // It also named a shop by all that stood before its port, as in "240 USD at user:password@host".
  return JSON.parse(JSON.stringify(withoutLoginsIn(alert)).replace(/( at |"label":")[^\s"]*@/g, "$1"));
}

export async function upgrade({ table }: Platform): Promise<void> {
  for await (const { pk, sk, value } of scanItems(table, ALERTS)) {
    if (encode(upgradeAlert(decode<KeptAlert>(value))).equals(value)) continue;
    await updateRecord<KeptAlert>(table, { pk, sk }, (alert) => alert && upgradeAlert(alert));
  }
}
