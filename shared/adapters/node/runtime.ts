import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { dispatch } from "../../jobs/dispatch.ts";
import { tick } from "../../jobs/tick.ts";
import type { Blobs } from "../../ports/blobs.ts";
import type { Config, Log, Platform } from "../../ports/platform.ts";
import type { Message, Queue } from "../../ports/queue.ts";
import type { Table } from "../../ports/table.ts";
import { SECOND } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import type { Outcome } from "../../work/run.ts";
import type { DownloadOptions } from "../model/download.ts";
import type { ModelSource } from "../model/files.ts";
import { onnxModel } from "../model/onnx-model.ts";
import { localProcess } from "./local-process.ts";
import { LocalQueue } from "./local-queue.ts";
import { smtpMailer } from "./smtp-mailer.ts";
import { tableSecrets } from "./table-secrets.ts";
import { ThreadPool } from "./thread-pool.ts";

export interface Store {
  table: Table;
  blobs: Blobs;
  close(): Promise<void>;
}

export interface RuntimeOptions {
  config: Partial<Config>;
  log: Log;
  /** The script of the worker threads. Without one, steps run on the calling thread. */
  workerScript?: URL;
  /** Without one, Vortal works by words. */
  model?: ModelSource;
  onDownload?: DownloadOptions["onProgress"];
  /** Leaves all tasks to other processes, as a search node does. */
  passive?: boolean;
  /** Takes the tasks that crawl and index, which would else share this thread with searches. */
  crawler?: Queue;
}

/** A platform in a Node process. It runs the tasks that it wakes itself, and with `keepSchedule` all others too. */
export interface Runtime {
  platform: Platform;
  /** `patienceMs` leaves a task to the process that woke it for that long. */
  keepSchedule(patienceMs: number): void;
  /** Makes `close` wait for a request. Once it has been called, none is begun. */
  serve<Reply>(request: () => Reply | Promise<Reply>): Promise<Reply>;
  /** Lets running turns commit, then closes the store. */
  close(): Promise<void>;
}

const DEFAULTS: Config = { delayMs: SECOND, allowNetworks: [], turnMs: 30 * SECOND, gatherMs: SECOND };
const TICK_MS = 500;

/** Each holds a copy of the model, of about 80 MB. */
const MOST_MODEL_THREADS = Math.min(availableParallelism(), 4);

const computeOn =
  (threads: ThreadPool | undefined): Platform["compute"] =>
  async (step, input) =>
    threads ? threads.compute(step, input) : step.run(input);

export function startRuntime(store: Store, options: RuntimeOptions): Runtime {
  const { config, log, workerScript, model, onDownload, passive, crawler } = options;
  const stop = new AbortController();
  const threads = workerScript && new ThreadPool(workerScript);
  // Apart from the others, so that a query never waits behind a page or a merge.
  const modelThreads =
    workerScript && new ThreadPool(workerScript, { mostThreads: MOST_MODEL_THREADS, isNative: true });
  const secrets = tableSecrets(store.table);
  const handle = (message: Message): Promise<Outcome> =>
    dispatch(platform, message).catch((error: unknown) => {
      log("error", `The store failed: ${reasonOf(error)}`, { kind: message.kind, id: message.id });
      return "busy";
    });
  const queue = new LocalQueue(handle, () => platform.now(), stop.signal);
  const queueOf = (message: Message): Queue =>
    crawler && (message.queue === "crawl" || message.queue === "index") ? crawler : queue;
  async function send(messages: Message[]): Promise<void> {
    if (!passive) await Promise.all(messages.map((message) => queueOf(message).send([message])));
  }
  const platform: Platform = {
    table: store.table,
    blobs: store.blobs,
    queue: { send },
    mailer: smtpMailer(secrets),
    secrets,
    config: { ...DEFAULTS, ...config },
    process: localProcess(stop.signal),
    log,
    now: Date.now,
    model: onnxModel(model, { compute: computeOn(modelThreads), log, onProgress: onDownload, signal: stop.signal }),
    compute: computeOn(threads),
  };
  const requests = new Set<unknown>();
  let ticking: Promise<void> | undefined;

  async function keepTicking(patienceMs: number): Promise<void> {
    while (!stop.signal.aborted) {
      await tick(platform, platform.now() - patienceMs).catch((error: unknown) =>
        log("error", `The tick failed: ${reasonOf(error)}`),
      );
      await sleep(TICK_MS, undefined, { signal: stop.signal }).catch(() => undefined);
    }
  }

  return {
    platform,
    keepSchedule(patienceMs) {
      ticking ??= keepTicking(patienceMs);
    },
    async serve(request) {
      stop.signal.throwIfAborted();
      const replying = request();
      requests.add(replying);
      try {
        return await replying;
      } finally {
        requests.delete(replying);
      }
    },
    async close() {
      stop.abort();
      await Promise.allSettled([ticking, queue.settled(), ...requests]);
      await Promise.all([threads?.close(), modelThreads?.close(), store.close()]);
    },
  };
}
