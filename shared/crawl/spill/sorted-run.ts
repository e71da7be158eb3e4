import { LRUCache } from "lru-cache";
import { type ByteRange, requireBlob } from "../../ports/blobs.ts";
import { type Platform, perPlatform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import { addToFilter, filterWords, mayHold } from "./bloom-filter.ts";

/** Three words of 32 bits. Keys that share the first lie together. */
export type Key = readonly [group: number, high: number, low: number];

/** One blob: its entries in the order of their keys, then the first entry of each block, then a Bloom filter. */
interface Section {
  blob: string;
  entries: number;
  first: Key;
}

/** An immutable map from keys to whole numbers. A look-up reads one section's filter and at most one block. */
export type SortedRun = Section[];

/** The words of an entry: its key and its value. */
export const WIDTH = 4;
/** In entries: 16 KB are read for a look-up, and 1 MB at a time for a merge. */
const [BLOCK, SECTION] = [1024, 65_536];
/** The filters and blocks that a process keeps: enough for all the URLs of a crawl of five million. */
const CACHE_BYTES = 128 * 1024 * 1024;

const blocksIn = ({ entries }: Section): number => Math.ceil(entries / BLOCK);
const rangeOf = (start: number, words: number): ByteRange => ({ offset: 4 * start, length: 4 * words });

async function readWords({ blobs }: Platform, blob: string, range: ByteRange): Promise<Uint32Array> {
  // Copied, since a store's buffer need not be aligned.
  return new Uint32Array(new Uint8Array(await requireBlob(blobs, blob, range)).buffer);
}

const caches = perPlatform(
  (platform) =>
    new LRUCache<string, Uint32Array, [string, ByteRange]>({
      maxSize: CACHE_BYTES,
      sizeCalculation: (words) => words.byteLength,
      ignoreFetchAbort: true,
      fetchMethod: (_key, _stale, { context }) => readWords(platform, ...context),
    }),
);

function readHeader(platform: Platform, section: Section): Promise<Uint32Array> {
  const range = rangeOf(section.entries * WIDTH, blocksIn(section) * WIDTH + filterWords(section.entries));
  return caches(platform).forceFetch(section.blob, { context: [section.blob, range] });
}

function readBlock(platform: Platform, { blob, entries }: Section, block: number): Promise<Uint32Array> {
  const range = rangeOf(block * BLOCK * WIDTH, Math.min(BLOCK, entries - block * BLOCK) * WIDTH);
  return caches(platform).forceFetch(`${blob}/${block}`, { context: [blob, range] });
}

export const readSection = (platform: Platform, { blob, entries }: Section): Promise<Uint32Array> =>
  readWords(platform, blob, rangeOf(0, entries * WIDTH));

/** Compares the keys that start at these words. */
export const compareKeys = (a: ArrayLike<number>, i: number, b: ArrayLike<number>, j: number): number =>
  a[i]! - b[j]! || a[i + 1]! - b[j + 1]! || a[i + 2]! - b[j + 2]!;

/** The last of `count` sorted places at which `compare` is not positive, or else the first. */
function floorOf(count: number, compare: (at: number) => number): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (compare(middle) > 0) high = middle - 1;
    else low = middle;
  }
  return low;
}

const sectionFor = (run: SortedRun, key: Key): number =>
  floorOf(run.length, (at) => compareKeys(run[at]!.first, 0, key, 0));

const entryFor = (words: Uint32Array, entries: number, key: Key): number =>
  floorOf(entries, (at) => compareKeys(words, at * WIDTH, key, 0));

/** The value in the last run that has the key, or 0. What is cached costs no wait, since every link is looked up. */
export async function findIn(platform: Platform, runs: SortedRun[], key: Key): Promise<number> {
  const cache = caches(platform);
  for (let run = runs.length - 1; run >= 0; run--) {
    const section = runs[run]![sectionFor(runs[run]!, key)]!;
    const header = cache.get(section.blob) ?? (await readHeader(platform, section));
    if (!mayHold(header, blocksIn(section) * WIDTH, key)) continue;
    const block = entryFor(header, blocksIn(section), key);
    const words = cache.get(`${section.blob}/${block}`) ?? (await readBlock(platform, section, block));
    const at = entryFor(words, words.length / WIDTH, key) * WIDTH;
    if (compareKeys(words, at, key, 0) === 0) return words[at + 3]!;
  }
  return 0;
}

/** The values of one group's keys, a block at a time. */
export async function* scanGroup(platform: Platform, run: SortedRun, group: number): AsyncGenerator<number[]> {
  const start: Key = [group, 0, 0];
  for (const section of run.slice(sectionFor(run, start))) {
    const header = await readHeader(platform, section);
    for (let block = entryFor(header, blocksIn(section), start); block < blocksIn(section); block++) {
      if (header[block * WIDTH]! > group) return;
      const words = await readBlock(platform, section, block);
      yield [...words.filter((_, at) => at % WIDTH === 3 && words[at - 3] === group)];
    }
  }
}

/** Takes entries in the order of their keys, and holds one section of them at a time. */
export class RunWriter {
  readonly run: SortedRun = [];
  readonly #platform: Platform;
  readonly #folder: string;
  readonly #words = new Uint32Array(SECTION * WIDTH);
  #entries = 0;

  constructor(platform: Platform, folder: string) {
    this.#platform = platform;
    this.#folder = folder;
  }

  /** Adds the entry that starts at a word. True if `flush` must follow. */
  add(words: ArrayLike<number>, at: number): boolean {
    for (let word = 0; word < WIDTH; word++) this.#words[this.#entries * WIDTH + word] = words[at + word]!;
    return ++this.#entries === SECTION;
  }

  async flush(): Promise<void> {
    const [words, entries] = [this.#words, this.#entries];
    if (entries === 0) return;
    const section: Section = { blob: this.#folder + newId(), entries, first: [words[0]!, words[1]!, words[2]!] };
    const filterAt = (entries + blocksIn(section)) * WIDTH;
    const stored = new Uint32Array(filterAt + filterWords(entries));
    stored.set(words.subarray(0, entries * WIDTH));
    for (let block = 0; block < blocksIn(section); block++)
      stored.set(words.subarray(block * BLOCK * WIDTH, (block * BLOCK + 1) * WIDTH), (entries + block) * WIDTH);
    for (let at = 0; at < entries * WIDTH; at += WIDTH)
      addToFilter(stored, filterAt, [words[at]!, words[at + 1]!, words[at + 2]!]);
    this.#entries = 0;
    this.run.push(section);
    await this.#platform.blobs.put(section.blob, new Uint8Array(stored.buffer));
  }
}
