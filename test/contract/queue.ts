import { expect, test } from "vitest";
import type { Message, Queue } from "../../shared/ports/queue.ts";
import { newId } from "../../shared/ports/records.ts";

export interface OpenQueue {
  queue: Queue;
  /** All that has been delivered so far. */
  delivered(): Promise<Message[]>;
}

export const messageOf = (id: string, more: Partial<Message> = {}): Message => ({
  queue: "job",
  kind: "test",
  id,
  at: Date.now(),
  ticket: newId(),
  ...more,
});

/** What every `Queue` must do. */
export function queueContract(open: () => OpenQueue) {
  test("every message arrives whole, however many are sent at once and to whichever queues", async () => {
    const { queue, delivered } = open();
    const messages = Array.from({ length: 23 }, (_, i) => messageOf(`é ${i}`, { queue: i % 2 ? "check" : "job" }));
    await queue.send(messages);
    await queue.send([]);
    await expect.poll(async () => new Set(await delivered()), { timeout: 10_000 }).toEqual(new Set(messages));
  });

  test("a message does not arrive before its time", async () => {
    const { queue, delivered } = open();
    const later = messageOf("later", { at: Date.now() + 400 });
    await queue.send([later]);
    await expect.poll(delivered, { timeout: 10_000 }).toEqual([later]);
    expect(Date.now()).toBeGreaterThanOrEqual(later.at - 5);
  });
}
