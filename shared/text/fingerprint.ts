import { mixBits } from "./hash.ts";
import type { Word } from "./words.ts";

/** Eight 4-bit min-hashes in each half: the share that two texts have in common estimates their overlap. */
export type Fingerprint = [number, number, number, number];

const BUCKETS = 32;
/** With fewer words than this, two texts that differ at all are different pages. */
const MIN_WORDS = 60;
/** Texts that share 97% of their shingles pass 99 times in 100, and those that share 70% under once in 100. */
const MAX_DIFFERING_BUCKETS = 3;

export const NO_FINGERPRINT: Fingerprint = [0, 0, 0, 0];

/** A one-permutation min-hash of the text's three-word shingles. */
export function fingerprintOf(words: Word[]): Fingerprint {
  if (words.length < MIN_WORDS) return NO_FINGERPRINT;
  const least = new Uint32Array(BUCKETS).fill(0xffffffff);
  for (let i = 2; i < words.length; i++) {
    const shingle = mixBits(words[i]!.hash + Math.imul(words[i - 1]!.hash, 31) + Math.imul(words[i - 2]!.hash, 961));
    const bucket = shingle & (BUCKETS - 1);
    if (shingle >>> 5 < least[bucket]!) least[bucket] = shingle >>> 5;
  }
  const print: Fingerprint = [0, 0, 0, 0];
  least.forEach((value, bucket) => {
    print[bucket >> 3]! |= (value & 15) << ((bucket & 7) * 4);
  });
  return print;
}

export function areNearDuplicates(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let differing = 0;
  let present = 0;
  for (let part = 0; part < 4; part++) {
    present |= a[part]!;
    for (let bits = a[part]! ^ b[part]!; bits !== 0; bits >>>= 4) if (bits & 15) differing++;
  }
  return present !== 0 && differing <= MAX_DIFFERING_BUCKETS;
}
