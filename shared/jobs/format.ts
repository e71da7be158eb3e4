import type { Platform } from "../ports/platform.ts";
import { updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { allHandlers } from "./registry.ts";

/** Raised whenever stored data changes in a way that an older release would misread. */
export const STORE_FORMAT = 2;

const STAMP: Key = { pk: "store", sk: "format" };

/** Stamps a new store, upgrades an older one, and refuses one that a newer release has written. */
export async function checkFormat(platform: Platform): Promise<void> {
  const format = await updateRecord<number, number>(platform.table, STAMP, (stamp) => stamp ?? STORE_FORMAT);
  if (format > STORE_FORMAT) {
    throw new Error(
      `This store has format ${format}, and this release reads up to ${STORE_FORMAT}. Upgrade Vortal to open it.`,
    );
  }
  if (format === STORE_FORMAT) return;
  for (const handlers of await allHandlers()) await handlers.upgrade?.(platform);
  // Stamped last, so that an upgrade which is cut short runs again.
  await updateRecord<number>(platform.table, STAMP, (stamp = format) => Math.max(stamp, STORE_FORMAT));
}
