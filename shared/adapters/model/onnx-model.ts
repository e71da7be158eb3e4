import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { SentenceModel } from "../../ports/model.ts";
import type { Log, Platform } from "../../ports/platform.ts";
import { HOUR } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import { type DownloadOptions, download } from "./download.ts";
import { type ModelSource, WEIGHTS_FILE } from "./files.ts";
import { embedStep } from "./inference.ts";

export interface ModelOptions extends DownloadOptions {
  /** Runs the model, off the serving thread where there is one. */
  compute: Platform["compute"];
  log: Log;
}

/** Few, so that a query waits little for its turn. */
const TEXTS_A_STEP = 4;
const RETRY_MS = HOUR;

async function open(source: ModelSource, options: ModelOptions): Promise<SentenceModel> {
  // ONNX Runtime would else report its use to its makers. Only the main thread can set what native code reads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  await download(source, options);
  const { folder } = source;
  const run = (texts: string[]): Promise<Float32Array[]> => options.compute(embedStep, { folder, texts });
  // An empty run loads the model, and so shows whether it works here.
  const [weights] = await Promise.all([readFile(join(folder, WEIGHTS_FILE)), run([])]);
  const inTurn = pLimit(availableParallelism() + 1);
  return {
    id: createHash("sha256").update(weights).digest("hex").slice(0, 16),
    async embed(texts) {
      const steps = Array.from({ length: Math.ceil(texts.length / TEXTS_A_STEP) }, (_, step) =>
        inTurn(() => run(texts.slice(step * TEXTS_A_STEP, (step + 1) * TEXTS_A_STEP))),
      );
      return (await Promise.all(steps)).flat();
    },
    embedNow: async (text) => (await run([text]))[0]!,
  };
}

/** Opens the model on first use. If that fails it says so once, and tries again now and then. */
export function onnxModel(source: ModelSource | undefined, options: ModelOptions): Platform["model"] {
  let opening: Promise<SentenceModel | undefined> | undefined;
  let failedAt: number | undefined;
  const fail = (error: Error): undefined => {
    if (failedAt === undefined && !options.signal?.aborted) {
      const reason = reasonOf(error.cause ?? error);
      options.log("warn", `The sentence model is not available (${reason}). Vortal works by words until it is.`);
    }
    failedAt = Date.now();
    opening = undefined;
  };
  return async () => {
    if (source && Date.now() - (failedAt ?? 0) > RETRY_MS) opening ??= open(source, options).catch(fail);
    return opening;
  };
}
