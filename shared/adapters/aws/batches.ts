import { setTimeout as sleep } from "node:timers/promises";
import { mapConcurrently } from "../../work/concurrently.ts";

const BATCHES_AT_ONCE = 8;
const FIRST_PAUSE_MS = 25;
/** With doubling pauses, about ten seconds without progress. */
const MAX_IDLE_ROUNDS = 9;

/**
 * Sends `items` in batches of `size`. AWS answers a batch that partly failed with a success, so `send` returns the
 * items that were left over, and they are sent again after a pause.
 */
export async function inBatches<Item>(
  items: Item[],
  size: number,
  send: (batch: Item[]) => Promise<Item[]>,
): Promise<void> {
  const batches = Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
  await mapConcurrently(batches, BATCHES_AT_ONCE, async (batch) => {
    for (let rest = batch, idleRounds = 0; ; ) {
      const left = await send(rest);
      if (left.length === 0) return;
      idleRounds = left.length < rest.length ? 0 : idleRounds + 1;
      if (idleRounds === MAX_IDLE_ROUNDS) throw new Error(`AWS keeps turning away ${left.length} items of a batch`);
      await sleep(FIRST_PAUSE_MS * 2 ** idleRounds * (0.5 + Math.random() / 2));
      rest = left;
    }
  });
}
