import DataLoader from "dataloader";

/** So that a large read is still spread over several connections. */
const MOST_TOGETHER = 32;

/**
 * Makes one statement of the reads that begin in the same turn of the event loop, such as a word's list from every
 * segment. For a small value, the statement costs both sides more than the bytes do.
 */
export function together<Key, Value>(read: (keys: readonly Key[]) => Promise<Value[]>): (key: Key) => Promise<Value> {
  const loader = new DataLoader(read, { cache: false, maxBatchSize: MOST_TOGETHER, batchScheduleFn: setImmediate });
  return (key) => loader.load(key);
}
