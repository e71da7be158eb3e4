import { createHash } from "node:crypto";
import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { decode, sortable, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { type Alert, alertSchema } from "./alert.ts";

const deliverySchema = z.object({
  to: z.string(),
  status: z.enum(["waiting", "sent", "failed"]),
  at: z.number().optional(),
  error: z.string().optional(),
});
export type Delivery = z.output<typeof deliverySchema>;

export const keptAlertSchema = alertSchema.extend({ deliveries: z.array(deliverySchema) });
export type KeptAlert = z.output<typeof keptAlertSchema>;

export const ALERTS = "alert";
export const WRITES_AT_ONCE = 16;

/** An alert's sort key. It orders alerts by time, and is short however long the id is. */
export const refOf = ({ at, id }: Pick<Alert, "at" | "id">): string =>
  `${sortable(at)}-${createHash("sha256").update(id).digest("hex").slice(0, 20)}`;

export const alertKey = (ref: string): Key => ({ pk: ALERTS, sk: ref });

export const waitsFor = ({ deliveries }: KeptAlert, recipient: string): boolean =>
  deliveries.some(({ to, status }) => to === recipient && status === "waiting");

export async function readAlerts({ table }: Platform, refs: string[]): Promise<(KeptAlert | undefined)[]> {
  return (await table.getMany(refs.map(alertKey))).map((item) => item && decode<KeptAlert>(item.value));
}

/** Moves one recipient's delivery of these alerts on, if it still stands at `from`. */
export async function markDeliveries(
  { table }: Platform,
  refs: string[],
  from: Delivery["status"],
  next: Delivery,
): Promise<void> {
  await mapConcurrently(refs, WRITES_AT_ONCE, (ref) =>
    updateRecord<KeptAlert>(table, alertKey(ref), (alert) => {
      const index = alert?.deliveries.findIndex(({ to, status }) => to === next.to && status === from) ?? -1;
      if (!alert || index < 0) return alert;
      return { ...alert, deliveries: alert.deliveries.map((delivery, place) => (place === index ? next : delivery)) };
    }),
  );
}
