import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";

/** A store that takes longer is taken to be down, and is then left alone for `RESPITE_MS`. */
const PATIENCE_MS = 2 * SECOND;
const RESPITE_MS = 5 * SECOND;

const memoryOf = perPlatform(() => ({
  values: new LRUCache<string, object>({ max: 2000 }),
  slowUntil: 0,
  down: false,
}));

export const lastKnown = <Value>(platform: Platform, name: string): Value | undefined =>
  memoryOf(platform).values.get(name) as Value | undefined;

export const remember = (platform: Platform, name: string, value: object): void =>
  void memoryOf(platform).values.set(name, value);

/** Reads from the store or, while the store fails or hangs, gives what the last read of that name gave. */
export async function orLastKnown<Value extends object | undefined>(
  platform: Platform,
  name: string,
  read: () => Promise<Value>,
): Promise<Value> {
  const memory = memoryOf(platform);
  const known = lastKnown<Value>(platform, name);
  if (known && platform.now() < memory.slowUntil) return known;
  const reading = read().then((value) => {
    memory.values.set(name, value);
    memory.down = false;
    return value;
  });
  if (!known) return reading;
  return new Promise((resolve) => {
    const fallBack = (reason: unknown): void => {
      if (!memory.down) platform.log("warn", `Searching from memory, since the store failed: ${reasonOf(reason)}`);
      memory.down = true;
      resolve(known);
    };
    const timer = setTimeout(() => {
      memory.slowUntil = platform.now() + RESPITE_MS;
      fallBack("it does not answer");
    }, PATIENCE_MS);
    reading.then(resolve, fallBack).finally(() => clearTimeout(timer));
  });
}
