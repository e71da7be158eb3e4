import type { Platform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { clip } from "../text/clip.ts";
import { markDeliveries } from "./store.ts";

/** Which alerts one mail carried. */
export interface Receipt {
  to: string;
  refs: string[];
  at: number;
}

export const RECEIPTS = "alert/receipt";

const keyOf = (messageId: string): Key => ({ pk: RECEIPTS, sk: messageId });

export const keepReceipt = ({ table }: Platform, messageId: string, receipt: Receipt): Promise<void> =>
  writeRecord(table, keyOf(messageId), receipt);

/** Marks as failed the alerts of a mail that was accepted and then came back. False if no alert was in that mail. */
export async function recordBounce(
  platform: Platform,
  { messageId, reason }: { messageId: string; reason: string },
): Promise<boolean> {
  const receipt = await readRecord<Receipt>(platform.table, keyOf(messageId));
  if (!receipt) return false;
  const error = `The mail bounced: ${clip(reason, 500)}`;
  await markDeliveries(platform, receipt.refs, "sent", { to: receipt.to, status: "failed", at: platform.now(), error });
  return true;
}
