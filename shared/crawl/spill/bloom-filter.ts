import { mixBits } from "../../text/hash.ts";

// A filter fills an array from `start` to its end. Each key sets bits in one word only, so a test is one read.

/** With these, about 1 absent key in 200 passes. */
const [BITS_PER_KEY, BITS_SET] = [16, 6];

type Hashes = readonly [number, number, number];

export const filterWords = (keys: number): number => Math.ceil((keys * BITS_PER_KEY) / 32);

const wordFor = (words: Uint32Array, start: number, key: Hashes): number =>
  start + (((key[0] ^ key[2]) >>> 0) % (words.length - start));

function maskFor(key: Hashes): number {
  const bits = mixBits(key[1] ^ mixBits(key[2]));
  let mask = 0;
  for (let bit = 0; bit < BITS_SET; bit++) mask |= 1 << (bits >>> (5 * bit));
  return mask;
}

export function addToFilter(words: Uint32Array, start: number, key: Hashes): void {
  words[wordFor(words, start, key)]! |= maskFor(key);
}

export const mayHold = (words: Uint32Array, start: number, key: Hashes): boolean =>
  (~words[wordFor(words, start, key)]! & maskFor(key)) === 0;
