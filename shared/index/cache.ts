import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";

const CACHE_BYTES = Number(process.env.VORTAL_CACHE_MB ?? 512) * 2 ** 20;

const cacheOf = perPlatform(() => new LRUCache<string, Promise<unknown>>({ maxSize: CACHE_BYTES }));

/** Parts of segments never change, so they are kept by name, under one limit on their size in memory. */
export function cached<T>(
  platform: Platform,
  name: string,
  load: () => Promise<[value: T, bytes: number]>,
): Promise<T> {
  const cache = cacheOf(platform);
  const known = cache.get(name);
  if (known) return known as Promise<T>;
  const loading = load().then(
    ([value, bytes]) => {
      cache.set(name, Promise.resolve(value), { size: bytes + 200 });
      return value;
    },
    (error: unknown) => {
      cache.delete(name);
      throw error;
    },
  );
  cache.set(name, loading, { size: 1 });
  return loading;
}
