import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";

const CACHE_BYTES = Number(process.env.VORTAL_CACHE_MB ?? 512) * 2 ** 20;
const ENTRY_OVERHEAD = 400;

interface Entry {
  value: Promise<unknown>;
  edition: number;
}

const cacheOf = perPlatform(() => new LRUCache<string, Entry>({ maxSize: CACHE_BYTES }));

/**
 * Parts of segments never change, so they are kept by name, under one limit on their size in memory. What is worked
 * out from a whole index has an `edition`, and takes the place of any other edition.
 */
export function cached<T>(
  platform: Platform,
  name: string,
  load: () => Promise<[value: T, bytes: number]>,
  edition = 0,
): Promise<T> {
  const cache = cacheOf(platform);
  const known = cache.get(name);
  if (known?.edition === edition) return known.value as Promise<T>;
  const value: Promise<T> = load().then(
    ([loaded, bytes]) => {
      cache.set(name, { value, edition }, { size: bytes + ENTRY_OVERHEAD });
      return loaded;
    },
    (error: unknown) => {
      cache.delete(name);
      throw error;
    },
  );
  cache.set(name, { value, edition }, { size: ENTRY_OVERHEAD });
  return value;
}

/** Loading ahead stops here, so that it pushes out nothing and leaves room for what queries work out. */
export const hasRoomToPreload = (platform: Platform): boolean => cacheOf(platform).calculatedSize < CACHE_BYTES * 0.75;
