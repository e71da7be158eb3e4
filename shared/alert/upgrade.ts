import { withoutLoginsIn } from "../fetch/login.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, encode, scanItems, updateRecord } from "../ports/records.ts";
import { ALERTS, type KeptAlert } from "./store.ts";

/** Format 1 left passwords in the addresses of shops and pages. A watch never had one, and quotes its page. */
export const upgradeAlert = (alert: KeptAlert): KeptAlert =>
  alert.source.kind === "watch" ? alert : withoutLoginsIn(alert);

export async function upgrade({ table }: Platform): Promise<void> {
  for await (const { pk, sk, value } of scanItems(table, ALERTS)) {
    if (encode(upgradeAlert(decode(value))).equals(value)) continue;
    await updateRecord<KeptAlert>(table, { pk, sk }, (alert) => alert && upgradeAlert(alert));
  }
}
