import { targetOf } from "../page/link-texts.ts";
import { DELETED } from "./columns.ts";
import { documentAt } from "./document-number.ts";
import type { Snapshot } from "./snapshot.ts";

/** A hash table of a snapshot's documents by their targets. A slot holds a document's number plus one. */
const tableOf = (index: Snapshot): Promise<Int32Array> =>
  index.derived("targets", async () => {
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * index.size + 1)));
    const last = slots.length - 1;
    index.segments.forEach(({ columns: { key, staticRank } }, segment) => {
      for (let row = 0; row < key.length; row++) {
        if (staticRank[row] === DELETED) continue;
        let slot = key[row]! & last;
        while (slots[slot] !== 0) slot = (slot + 1) & last;
        slots[slot] = documentAt(segment, row) + 1;
      }
    });
    return [slots, slots.byteLength];
  });

/** The live pages that links with these targets lead to, each with its target's value. */
export async function pagesAmong(index: Snapshot, targets: Map<number, number>): Promise<Map<number, number>> {
  const pages = new Map<number, number>();
  if (targets.size === 0) return pages;
  const slots = await tableOf(index);
  const last = slots.length - 1;
  for (const [target, value] of targets) {
    for (let slot = target & last; slots[slot] !== 0; slot = (slot + 1) & last)
      if (targetOf(index.keyOf(slots[slot]! - 1)) === target) pages.set(slots[slot]! - 1, value);
  }
  return pages;
}
