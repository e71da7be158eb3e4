import { availableParallelism } from "node:os";
import { parentPort, Worker } from "node:worker_threads";
import type { Step } from "../../ports/platform.ts";
import { Refusal, reasonOf } from "../../text/refusal.ts";

interface Request {
  call: number;
  step: string;
  input: unknown;
}

type Reply = { call: number } & ({ output: unknown } | { error: string; refused: boolean });

interface Thread {
  worker: Worker;
  /** When it began the step that it is on. */
  busySince: number;
  waiting: Map<number, { resolve(output: unknown): void; reject(error: Error): void }>;
}

/** Every 10 ms on one step counts as another step waiting, so that pages do not queue behind a merge. */
const loadOf = ({ waiting, busySince }: Thread): number =>
  waiting.size === 0 ? 0 : waiting.size + (Date.now() - busySince) / 10;

/** Runs steps on a thread for each core. A thread starts only when the others are busy. */
export class ThreadPool {
  readonly #script: URL;
  readonly #threads = new Set<Thread>();
  #calls = 0;

  constructor(script: URL) {
    this.#script = script;
  }

  compute<Input, Output>(step: Step<Input, Output>, input: Input): Promise<Output> {
    const thread = this.#leastBusy();
    const { worker, waiting } = thread;
    if (waiting.size === 0) thread.busySince = Date.now();
    const request: Request = { call: this.#calls++, step: step.name, input };
    return new Promise((resolve, reject) => {
      worker.postMessage(request);
      waiting.set(request.call, { resolve, reject });
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#threads].map(({ worker }) => worker.terminate()));
  }

  #leastBusy(): Thread {
    let best: Thread | undefined;
    for (const thread of this.#threads) if (!best || loadOf(thread) < loadOf(best)) best = thread;
    return best && (best.waiting.size === 0 || this.#threads.size >= availableParallelism()) ? best : this.#start();
  }

  #start(): Thread {
    const thread: Thread = { worker: new Worker(this.#script), busySince: 0, waiting: new Map() };
    thread.worker.on("message", (reply: Reply) => {
      const caller = thread.waiting.get(reply.call)!;
      thread.waiting.delete(reply.call);
      thread.busySince = Date.now();
      if ("output" in reply) caller.resolve(reply.output);
      else caller.reject(reply.refused ? new Refusal(reply.error) : new Error(reply.error));
    });
    thread.worker.on("error", (error) => {
      this.#threads.delete(thread);
      for (const caller of thread.waiting.values()) caller.reject(error);
    });
    this.#threads.add(thread);
    return thread;
  }
}

/** The thread's side of the pool. */
export function serveSteps(find: (name: string) => Promise<Step<never, unknown> | undefined>): void {
  const port = parentPort!;
  port.on("message", async ({ call, step, input }: Request) => {
    try {
      const known = await find(step);
      if (!known) throw new Error(`The step ${step} is not listed in its folder's tasks.ts`);
      port.postMessage({ call, output: await known.run(input as never) } satisfies Reply);
    } catch (error) {
      port.postMessage({ call, error: reasonOf(error), refused: error instanceof Refusal } satisfies Reply);
    }
  });
}
