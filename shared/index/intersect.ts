import { countBits, type Postings, placeIn } from "./postings.ts";

/** Scratch space: for each row of both lists, its place in the one and then in the other. */
let pairs = new Int32Array(0);

function byBitmaps(a: Int32Array, b: Int32Array): number {
  const into = pairs;
  let end = 0;
  for (let at = 0; at < a.length; at += 2) {
    for (let both = a[at]! & b[at]!; both !== 0; both &= both - 1) {
      const below = ~both & (both - 1);
      into[end++] = a[at + 1]! + countBits(a[at]! & below);
      into[end++] = b[at + 1]! + countBits(b[at]! & below);
    }
  }
  return end;
}

function byLookingUp({ rows, size }: Postings, b: Postings): number {
  const into = pairs;
  let end = 0;
  for (let i = 0, j = 0; i < size; i++) {
    j = placeIn(b, rows[i]!, j);
    if (j < 0) continue;
    into[end++] = i;
    into[end++] = j;
  }
  return end;
}

/** The places of the rows that both lists hold, in pairs. The next call overwrites them. */
export function intersect(shorter: Postings, longer: Postings): Int32Array {
  if (pairs.length < 2 * shorter.size) pairs = new Int32Array(4 * shorter.size);
  // A bitmap takes a step for each 32 rows, which is about a third of a look-up.
  const isDense = shorter.bitmap && shorter.size * 6 >= shorter.bitmap.length;
  const end = isDense && longer.bitmap ? byBitmaps(shorter.bitmap!, longer.bitmap) : byLookingUp(shorter, longer);
  return pairs.subarray(0, end);
}
