import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";

const MEMORY_MB = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;
const limitAt = (share: number): number =>
  Math.floor(Number(process.env.VORTAL_CACHE_MB ?? Math.min(MEMORY_MB * share, 3072)) * 2 ** 20);
/** A process that only searches can spare more. One that only crawls would fill its cache with segments long merged. */
const LIMIT = { all: limitAt(1 / 3), search: limitAt(1 / 2), crawler: limitAt(1 / 12) };
/** The heap has a limit of its own. Text is held there, and so are lists that are short. Each may take this much. */
const HEAP_BYTES = Math.floor(getHeapStatistics().heap_size_limit * 0.3);
const LIST_HEAP_BYTES = 1000;
/** Loading ahead stops at this share, so that it pushes out nothing and leaves room for what queries work out. */
const PRELOADED_SHARE = 0.85;
const ENTRY_OVERHEAD = 400;

/**
 * How long each kind outlasts the others unused. A term needs a part of every segment, each a read of the store, so
 * parts must not be pushed out by lists that can be worked out from them again, or by what is seldom read twice: the
 * text of hits, and long lists as they are stored.
 */
const PATIENCE = { passing: 1, derived: 32, part: 128 };
/** Past this share, parts last no longer than lists. Or else a large index would leave no room for what is asked of it. */
const PROTECTED_SHARE = 1 / 4;
export type Kind = keyof typeof PATIENCE;

/** Which state of an index something was worked out from. */
export interface Edition {
  id: number;
  /** For each segment, a hash of all that its lists depend on. */
  segments: number[];
}

export interface Loaded<T> {
  value: T;
  edition: Edition;
}

/** `earlier` is what another edition has under the same name. */
export type Load<T> = (earlier?: Loaded<T>) => Promise<[value: T, bytes: number]>;

interface Entry {
  promise: Promise<unknown>;
  edition: Edition;
  /** Until the promise is kept, this is an earlier edition's. */
  loaded: Loaded<unknown> | undefined;
  usedAt: number;
  /** Of a list. */
  heapBytes: number;
}

const TIMELESS: Edition = { id: 0, segments: [] };

type Shelf = LRUCache<string, Entry>;

class Cache {
  limit = LIMIT.all;
  #listHeapBytes = 0;
  readonly #shelves: Record<Kind, Shelf> = {
    passing: new LRUCache({ maxSize: Math.min(HEAP_BYTES, LIMIT.search) }),
    derived: new LRUCache({
      maxSize: LIMIT.search,
      onInsert: ({ heapBytes }) => (this.#listHeapBytes += heapBytes),
      dispose: ({ heapBytes }) => (this.#listHeapBytes -= heapBytes),
    }),
    part: new LRUCache({ maxSize: LIMIT.search }),
  };
  /** Counts look-ups. */
  #clock = 0;

  get bytes(): number {
    const { passing, derived, part } = this.#shelves;
    return passing.calculatedSize + derived.calculatedSize + part.calculatedSize;
  }

  hasRoomToPreload(kind: Kind, bytes: number): boolean {
    const { calculatedSize, maxSize } = this.#shelves[kind];
    if (kind === "derived" && this.#listHeapBytes > HEAP_BYTES * PRELOADED_SHARE) return false;
    const staying = this.bytes - (kind === "passing" ? 0 : this.#shelves.passing.calculatedSize);
    return staying + bytes < this.limit * PRELOADED_SHARE && calculatedSize + bytes < maxSize * PRELOADED_SHARE;
  }

  get<T>(kind: Kind, name: string, load: Load<T>, edition: Edition): Promise<T> {
    const shelf = this.#shelves[kind];
    const known = shelf.get(name);
    const usedAt = ++this.#clock;
    if (known?.edition.id === edition.id) {
      known.usedAt = usedAt;
      return known.promise as Promise<T>;
    }
    const earlier = known?.loaded as Loaded<T> | undefined;
    const promise: Promise<T> = load(earlier).then(
      ([value, bytes]) => {
        const heapBytes = Math.min(bytes, edition.segments.length * LIST_HEAP_BYTES) + ENTRY_OVERHEAD;
        const entry = { promise, edition, loaded: { value, edition }, usedAt, heapBytes };
        shelf.set(name, entry, { size: bytes + ENTRY_OVERHEAD });
        while (this.#listHeapBytes > HEAP_BYTES) this.#shelves.derived.pop();
        while (this.bytes > this.limit) this.#stalest().pop();
        return value;
      },
      (error: unknown) => {
        shelf.delete(name);
        throw error;
      },
    );
    shelf.set(name, { promise, edition, loaded: earlier, usedAt, heapBytes: 0 }, { size: ENTRY_OVERHEAD });
    return promise;
  }

  #stalest(): Shelf {
    const staleness = (kind: Kind): number => {
      const [oldest] = this.#shelves[kind].rvalues();
      const isCrowding = kind === "part" && this.#shelves.part.calculatedSize > this.limit * PROTECTED_SHARE;
      return oldest ? (this.#clock - oldest.usedAt) / PATIENCE[isCrowding ? "derived" : kind] : -1;
    };
    const kinds = Object.keys(PATIENCE) as Kind[];
    return this.#shelves[kinds.reduce((a, b) => (staleness(b) > staleness(a) ? b : a))];
  }
}

const cacheOf = perPlatform(() => new Cache());

/**
 * Parts of segments never change, so they are kept by name, under one limit on their size in memory. What is worked
 * out from a whole index has an `edition`, and takes the place of any other edition.
 */
export function cached<T>(
  platform: Platform,
  name: string,
  load: Load<T>,
  kind: Kind = "part",
  edition = TIMELESS,
): Promise<T> {
  return cacheOf(platform).get(kind, name, load, edition);
}

export function sizeCacheFor(platform: Platform, role: keyof typeof LIMIT): void {
  cacheOf(platform).limit = LIMIT[role];
}

export const hasRoomToPreload = (platform: Platform, kind: Kind, bytes = 0): boolean =>
  cacheOf(platform).hasRoomToPreload(kind, bytes);
