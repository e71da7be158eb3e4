import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Step } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";
import { CHECK_MS, LIMITS, type Limits, Usage } from "./step-limits.ts";
import type { Reply, Request } from "./step-worker.ts";

interface Call {
  step: Step<never, unknown>;
  input: unknown;
  resolve(output: unknown): void;
  reject(error: Error): void;
  /** It passed the memory limit once, and gets a second try apart from other slow steps. */
  suspect?: boolean;
  /** Shared with the thread that it was last sent to. */
  withdrawn?: Request["withdrawn"];
}

interface Thread {
  worker: Worker;
  /** In order. The first is under way, and a gap is one that has since gone to another thread. */
  calls: (Call | undefined)[];
  /** Of the call under way. */
  usage: Usage;
}

const CORES = availableParallelism();

/** A build of the index takes about as long as this many pages. */
const UNLIMITED_WEIGHT = 100;

/** Every 10 ms on one step counts as another step waiting, so that pages do not queue behind a long one. */
const loadOf = ({ calls, usage }: Thread): number =>
  calls.reduce((load, call) => load + (call?.step.unlimited ? UNLIMITED_WEIGHT : 1), usage.ms / 10);

const leastLoaded = (threads: Thread[]): Thread | undefined => threads.toSorted((a, b) => loadOf(a) - loadOf(b))[0];

/**
 * Runs steps on a thread for each core, and ends the thread of one that passes its limits. Piscina can end a task
 * too, but then sends a thread one at a time, which leaves it idle whenever the main thread is busy.
 */
export class ThreadPool {
  readonly #script: URL;
  readonly #limits: Limits;
  readonly #mostThreads: number;
  /** Its steps run native code, which aborts the process if its thread is ended. So they are always left to finish. */
  readonly #isNative: boolean;
  readonly #threads = new Set<Thread>();
  /** Calls that wait until no step is slow. */
  readonly #suspects: Call[] = [];
  /** Threads that were ended and still hold their memory. */
  #ending = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(script: URL, { limits = LIMITS, mostThreads = 2 * CORES + 1, isNative = false } = {}) {
    this.#isNative = isNative;
    this.#mostThreads = mostThreads;
    this.#script = script;
    this.#limits = limits;
  }

  compute<Input, Output>(step: Step<Input, Output>, input: Input): Promise<Output> {
    return new Promise((resolve, reject) => this.#send({ step, input, resolve, reject }));
  }

  async close(): Promise<void> {
    while (this.#isNative && [...this.#threads].some(({ calls }) => calls.length > 0)) await sleep(CHECK_MS);
    clearInterval(this.#timer);
    const threads = [...this.#threads];
    this.#threads.clear();
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }

  /** No more threads may start, and all are slow. */
  get #isFull(): boolean {
    return this.#threads.size >= this.#mostThreads && [...this.#threads].every(({ usage }) => usage.isSlow);
  }

  #send(call: Call): void {
    const thread = this.#leastBusy();
    const withdrawn = new Uint8Array(new SharedArrayBuffer(1));
    thread.worker.postMessage({ step: call.step.name, input: call.input, withdrawn } satisfies Request);
    thread.calls.push({ ...call, withdrawn });
    this.#timer ??= setInterval(() => this.#supervise(), CHECK_MS);
  }

  /**
   * A thread starts only when the others are busy. One beyond the cores starts only while all are slow, and is used only
   * while another is, since each thread must compile the code for itself.
   */
  #leastBusy(): Thread {
    const all = [...this.#threads];
    const quick = leastLoaded(all.filter(({ usage }) => !usage.isSlow).slice(0, CORES));
    if (quick?.calls.length === 0) return quick;
    const hasRoom = quick ? all.length < Math.min(CORES, this.#mostThreads) : !this.#isFull;
    return hasRoom ? this.#start() : (quick ?? leastLoaded(all)!);
  }

  #start(): Thread {
    const thread: Thread = { worker: new Worker(this.#script), calls: [], usage: new Usage() };
    thread.worker.on("message", (reply: Reply) => {
      const call = thread.calls.shift();
      thread.usage = new Usage();
      if ("output" in reply) call?.resolve(reply.output);
      else call?.reject(reply.refusal ? new Refusal(reply.error, reply.refusal) : new Error(reply.error));
    });
    thread.worker.on("error", (error) => this.#end(thread)?.reject(error));
    // While a step is under way, the timer keeps the process alive.
    thread.worker.unref();
    this.#threads.add(thread);
    return thread;
  }

  /** Gives the call that was under way, and sends the others elsewhere. */
  #end(thread: Thread): Call | undefined {
    this.#threads.delete(thread);
    this.#ending++;
    void thread.worker.terminate().then(() => this.#ending--);
    const [current, ...queued] = thread.calls.splice(0);
    for (const call of queued) if (call) this.#send(call);
    return current;
  }

  #supervise(): void {
    const busy = [...this.#threads].filter(({ calls }) => calls.length > 0);
    const isCalm = !busy.some(({ calls, usage }) => usage.isSlow || calls.some((call) => call?.suspect));
    for (const thread of this.#isNative ? [] : busy) {
      thread.usage.sample();
      const [call] = thread.calls;
      const excess = !call?.step.unlimited && thread.usage.excess(this.#limits);
      if (excess) this.#end(thread);
      else if (thread.usage.isSlow && !this.#isFull) this.#relieve(thread);
      if (!call || !excess) continue;
      if (excess.certain || call.suspect) call.reject(new Refusal(excess.reason, "too-large"));
      else this.#suspects.push({ ...call, suspect: true });
    }
    if (isCalm && this.#ending === 0 && this.#suspects.length > 0) this.#send(this.#suspects.shift()!);
    else if (busy.length + this.#suspects.length === 0) this.#timer = void clearInterval(this.#timer);
  }

  /** Moves the short steps that wait behind a slow one. Steps are pure, so it does no harm if one has just begun. */
  #relieve({ calls }: Thread): void {
    for (const [at, call] of [...calls.entries()].slice(1)) {
      if (!call || call.step.unlimited) continue;
      calls[at] = undefined;
      Atomics.store(call.withdrawn!, 0, 1);
      this.#send(call);
    }
  }
}
