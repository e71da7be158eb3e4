import { updateRecord } from "./records.ts";
import type { Table } from "./table.ts";

/** Raised whenever stored data changes in a way that an older release would misread. */
export const STORE_FORMAT = 1;

/** Stamps a new store, and refuses one that a newer release has written. */
export async function checkFormat(table: Table): Promise<void> {
  const format = await updateRecord<number, number>(
    table,
    { pk: "store", sk: "format" },
    (stamp) => stamp ?? STORE_FORMAT,
  );
  if (format > STORE_FORMAT) {
    throw new Error(
      `This store has format ${format}, and this release reads up to ${STORE_FORMAT}. Upgrade Vortal to open it.`,
    );
  }
}
