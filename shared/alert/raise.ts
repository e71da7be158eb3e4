import type { Platform } from "../ports/platform.ts";
import { updateRecord } from "../ports/records.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { wake } from "../work/due.ts";
import { runNow } from "../work/run.ts";
import { listTasks } from "../work/task.ts";
import { type Alert, bounded } from "./alert.ts";
import { deliveryTask } from "./delivery.ts";
import { readSettings } from "./settings.ts";
import { alertKey, type KeptAlert, refOf, WRITES_AT_ONCE, waitsFor } from "./store.ts";
import { DELIVERY, hurry, putWaiting, quietMs } from "./waiting.ts";

/** Stores those that are new, and lines each up for whoever has yet to get it. */
export async function keepAlerts(platform: Platform, alerts: KeptAlert[]): Promise<void> {
  const kept = await mapConcurrently(alerts, WRITES_AT_ONCE, (alert) =>
    updateRecord<KeptAlert, KeptAlert>(platform.table, alertKey(refOf(alert)), (current) => current ?? alert),
  );
  const since = platform.now();
  for (const recipient of new Set(kept.flatMap(({ deliveries }) => deliveries.map(({ to }) => to)))) {
    const refs = new Set(kept.filter((alert) => waitsFor(alert, recipient)).map(refOf));
    if (refs.size === 0) continue;
    const entries = [...refs].map((ref) => ({ ref, since }));
    await putWaiting(platform, recipient, entries);
    await wake(platform, DELIVERY, recipient, since + quietMs(platform));
  }
}

/** Keeps alerts and sees to their delivery. Raising one again, with the same `id` and `at`, does nothing. */
export async function raiseAlerts(platform: Platform, alerts: Alert[]): Promise<void> {
  if (alerts.length === 0) return;
  const { recipients } = await readSettings(platform);
  const addressed = alerts.map((alert): KeptAlert => {
    const everyone = new Set(alert.notify.length > 0 ? alert.notify : recipients);
    return { ...bounded(alert), deliveries: [...everyone].map((to) => ({ to, status: "waiting" })) };
  });
  await keepAlerts(platform, addressed);
}

async function hurriedRecipients(platform: Platform): Promise<string[]> {
  const recipients = [...(await listTasks(platform, DELIVERY)).keys()];
  if (recipients.length > 0) await hurry(platform);
  return recipients;
}

/** Tries all that waits, except for a digest's hour, before it returns. A send that fails is recorded, not thrown. */
export async function deliverNow(platform: Platform): Promise<void> {
  await mapConcurrently(await hurriedRecipients(platform), 4, (id) => runNow(platform, deliveryTask, id));
}

/** The same in the background, for when the settings have changed. */
export async function deliverSoon(platform: Platform): Promise<void> {
  for (const id of await hurriedRecipients(platform)) await wake(platform, DELIVERY, id);
}
