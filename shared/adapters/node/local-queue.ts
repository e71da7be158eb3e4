import type { Message, Queue, QueueName } from "../../ports/queue.ts";
import type { Outcome } from "../../work/run.ts";

/** Turns under way at once. Most of a turn is waiting for the network. */
const CONCURRENCY: Record<QueueName, number> = { crawl: 8, index: 2, check: 128, notify: 8, job: 16 };
const RETRY_MS = 250;

/** Wakes tasks inside this process. The due list in the table is what makes them durable. */
export class LocalQueue implements Queue {
  readonly #handle: (message: Message) => Promise<Outcome>;
  readonly #now: () => number;
  readonly #stopping: AbortSignal;
  /** Tickets that are waiting or running, so that the tick does not queue them twice. */
  readonly #known = new Set<string>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  readonly #ready = new Map<QueueName, { waiting: Set<Message>; running: number }>();
  readonly #turns = new Set<Promise<void>>();

  /** `handle` must not reject. */
  constructor(handle: (message: Message) => Promise<Outcome>, now: () => number, stopping: AbortSignal) {
    this.#now = now;
    this.#handle = handle;
    this.#stopping = stopping;
  }

  async send(messages: Message[]): Promise<void> {
    for (const message of messages) {
      // Timers stand still while a machine sleeps, so one whose time has come by the clock is set anew.
      const isOverdue = this.#timers.has(message.ticket) && message.at <= this.#now();
      if (this.#known.has(message.ticket) && !isOverdue) continue;
      clearTimeout(this.#timers.get(message.ticket));
      this.#known.add(message.ticket);
      this.#deliverIn(message.at - this.#now(), message);
    }
  }

  /** Resolves when the turns now under way have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.#turns);
  }

  #deliverIn(delayMs: number, message: Message): void {
    this.#timers.delete(message.ticket);
    const deliver = (): void => {
      this.#timers.delete(message.ticket);
      const line = this.#ready.get(message.queue) ?? { waiting: new Set(), running: 0 };
      this.#ready.set(message.queue, line);
      line.waiting.add(message);
      this.#start(message.queue);
    };
    if (delayMs > 0) this.#timers.set(message.ticket, setTimeout(deliver, delayMs).unref());
    else setImmediate(deliver);
  }

  #start(queue: QueueName): void {
    const line = this.#ready.get(queue)!;
    for (const message of line.waiting) {
      if (line.running >= CONCURRENCY[queue] || this.#stopping.aborted) return;
      line.waiting.delete(message);
      line.running++;
      const turn = this.#handle(message).then((outcome) => {
        line.running--;
        this.#turns.delete(turn);
        if (outcome === "busy" || outcome === "early") this.#deliverIn(RETRY_MS, message);
        else this.#known.delete(message.ticket);
        this.#start(queue);
      });
      this.#turns.add(turn);
    }
  }
}
