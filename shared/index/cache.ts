import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";

const CACHE_BYTES = Number(process.env.VORTAL_CACHE_MB ?? 512) * 2 ** 20;
const ENTRY_OVERHEAD = 400;

/**
 * How long each kind outlasts the others unused. A term needs a part of every segment, each a read of the store, so
 * parts must not be pushed out by the text of hits or by lists that can be worked out from them again.
 */
const PATIENCE = { text: 1, derived: 2, part: 32 };
type Kind = keyof typeof PATIENCE;

interface Entry {
  value: Promise<unknown>;
  edition: number;
  usedAt: number;
}

type Shelf = LRUCache<string, Entry>;

const newShelf = (): Shelf => new LRUCache({ maxSize: CACHE_BYTES });

class Cache {
  readonly #shelves: Record<Kind, Shelf> = { text: newShelf(), derived: newShelf(), part: newShelf() };
  /** Counts look-ups. */
  #clock = 0;

  get bytes(): number {
    const { text, derived, part } = this.#shelves;
    return text.calculatedSize + derived.calculatedSize + part.calculatedSize;
  }

  get<T>(kind: Kind, name: string, load: () => Promise<[value: T, bytes: number]>, edition: number): Promise<T> {
    const shelf = this.#shelves[kind];
    const known = shelf.get(name);
    const usedAt = ++this.#clock;
    if (known?.edition === edition) {
      known.usedAt = usedAt;
      return known.value as Promise<T>;
    }
    const value: Promise<T> = load().then(
      ([loaded, bytes]) => {
        shelf.set(name, { value, edition, usedAt }, { size: bytes + ENTRY_OVERHEAD });
        while (this.bytes > CACHE_BYTES) this.#stalest().pop();
        return loaded;
      },
      (error: unknown) => {
        shelf.delete(name);
        throw error;
      },
    );
    shelf.set(name, { value, edition, usedAt }, { size: ENTRY_OVERHEAD });
    return value;
  }

  #stalest(): Shelf {
    const staleness = (kind: Kind): number => {
      const [oldest] = this.#shelves[kind].rvalues();
      return oldest ? (this.#clock - oldest.usedAt) / PATIENCE[kind] : -1;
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
  load: () => Promise<[value: T, bytes: number]>,
  kind: Kind = "part",
  edition = 0,
): Promise<T> {
  return cacheOf(platform).get(kind, name, load, edition);
}

/** Loading ahead stops here, so that it pushes out nothing and leaves room for what queries work out. */
export const hasRoomToPreload = (platform: Platform): boolean => cacheOf(platform).bytes < CACHE_BYTES * 0.75;
