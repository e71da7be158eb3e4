import type { Slice } from "../../ports/blobs.ts";
import type { Platform } from "../../ports/platform.ts";
import { decode, entryOf, scanItems, sortable, startingWith } from "../../ports/records.ts";
import { exchangePartition } from "../keys.ts";

/** What one lane passes to another: links to its hosts, or pages from a backup. Taking them twice does no harm. */
export interface Handover {
  to: number;
  at: number;
  events: Slice;
}

const HANDOVERS_PER_TURN = 200;

export function sendHandovers({ table }: Platform, topicId: string, handovers: Handover[]): Promise<void> {
  const keyOf = ({ to, at, events }: Handover): string => `${to}/${sortable(at)}/${events.blob}`;
  return table.put(
    handovers.map((handover) => entryOf({ pk: exchangePartition(topicId), sk: keyOf(handover) }, handover)),
  );
}

/** The oldest handovers for one lane, or with no lane all that are in transit. */
export async function readHandovers(
  { table }: Platform,
  topicId: string,
  lane?: number,
): Promise<(Handover & { sk: string })[]> {
  const range = lane === undefined ? {} : { ...startingWith(`${lane}/`), limit: HANDOVERS_PER_TURN };
  const handovers: (Handover & { sk: string })[] = [];
  for await (const { sk, value } of scanItems(table, exchangePartition(topicId), range))
    handovers.push({ ...decode<Handover>(value), sk });
  return handovers;
}

export function discardHandovers({ table }: Platform, topicId: string, sortKeys: string[]): Promise<void> {
  return table.delete(sortKeys.map((sk) => ({ pk: exchangePartition(topicId), sk })));
}
