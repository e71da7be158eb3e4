import { targetOf } from "../page/link-texts.ts";
import { type Columns, DELETED } from "./columns.ts";

/** With so many slots for each row, most searches for an absent target end at the first. */
const SLOTS_A_ROW = 4;

/** For each segment's keys, a hash table of its rows by their targets. A slot holds its row plus one. */
const tables = new WeakMap<Float64Array, Uint16Array>();

function tableOf(keys: Float64Array): Uint16Array {
  let slots = tables.get(keys);
  if (!slots) {
    slots = new Uint16Array(2 ** Math.ceil(Math.log2(SLOTS_A_ROW * keys.length)));
    const last = slots.length - 1;
    for (let row = 0; row < keys.length; row++) {
      let slot = targetOf(keys[row]!) & last;
      while (slots[slot] !== 0) slot = (slot + 1) & last;
      slots[slot] = row + 1;
    }
    tables.set(keys, slots);
  }
  return slots;
}

/** The live rows of a segment that links with these targets lead to, in rising order. */
export function rowsLinkedTo({ key, staticRank }: Columns, targets: number[]): number[] {
  const rows: number[] = [];
  if (targets.length === 0) return rows;
  const slots = tableOf(key);
  const last = slots.length - 1;
  for (const target of targets) {
    for (let slot = target & last; slots[slot] !== 0; slot = (slot + 1) & last) {
      const row = slots[slot]! - 1;
      if (targetOf(key[row]!) === target && staticRank[row] !== DELETED) rows.push(row);
    }
  }
  return rows.sort((a, b) => a - b);
}
