import { FIRST_TOKEN_SECRET } from "../../access/tokens.ts";
import type { Log, Platform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import { LIMITS } from "../node/step-limits.ts";
import { ThreadPool } from "../node/thread-pool.ts";
import { clientOptions } from "./client-options.ts";
import { BROWSER_SECRET, type Deployment, type FunctionName } from "./deployment.ts";
import { DynamoTable } from "./dynamo-table.ts";
import { s3Blobs } from "./s3-blobs.ts";

/** Keeps the first result that is not a failure. */
export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

/** The bundle sets these. From their source, the functions have no script for a thread. */
const { VORTAL_WORKER_SCRIPT, VORTAL_MODEL } = process.env;
/** A buffer that doubles can take a step to twice its limit before it is stopped, and the function must outlive that. */
const STEP_MB = Math.min(
  LIMITS.megabytes,
  Math.floor(Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE ?? Infinity) / 3),
);

/** A search needs the table and the bucket alone, so the other services' clients load on first use. */
export function awsPlatform(deployment: Deployment, caller: FunctionName, log: Log): Platform {
  const { queues, mailConfiguration, secretsPath, firstTokenSecret } = deployment;
  const options = clientOptions(caller);
  const table = new DynamoTable(deployment.table, options);
  const queue = once(async () => (await import("./sqs-queue.ts")).sqsQueue(queues, options));
  const mailer = once(async () =>
    mailConfiguration
      ? (await import("./ses-mailer.ts")).sesMailer(mailConfiguration, options)
      : (await import("../node/smtp-mailer.ts")).smtpMailer(await secrets()),
  );
  const parameters = once(async () => (await import("./parameter-secrets.ts")).parameterSecrets(secretsPath, options));
  const secrets = once(async () => (await import("./sealed-secrets.ts")).sealedSecrets(table, await parameters()));
  const browser = once(async () =>
    (await import("./render-function.ts")).renderFunction(`${deployment.name}-render`, options),
  );
  const model = once(async () => {
    const source = VORTAL_MODEL && VORTAL_MODEL !== "none" ? { folder: VORTAL_MODEL } : undefined;
    return (await import("../model/onnx-model.ts")).onnxModel(source, {
      compute: async (step, input) => step.run(input),
      log,
    });
  });
  const threads = VORTAL_WORKER_SCRIPT
    ? new ThreadPool(new URL(VORTAL_WORKER_SCRIPT), { limits: { ...LIMITS, megabytes: STEP_MB } })
    : undefined;
  return {
    table,
    blobs: s3Blobs(deployment.bucket, options),
    queue: { send: async (messages) => (await queue()).send(messages) },
    mailer: { kind: mailConfiguration ? "ses" : "smtp", send: async (mail) => (await mailer()).send(mail) },
    secrets: {
      async get(name) {
        // The deploy writes these two.
        if (name === FIRST_TOKEN_SECRET)
          return (await import("./first-token.ts")).readFirstToken(firstTokenSecret, options);
        return (await (name === BROWSER_SECRET ? parameters() : secrets())).get(name);
      },
      upgrade: async () => (await secrets()).upgrade!(),
      set: async (name, value) => (await secrets()).set(name, value),
      delete: async (name) => (await secrets()).delete(name),
    },
    config: deployment.config,
    // Lambda gives no warning before it ends a function. A turn ends by its deadline, or its lease runs out.
    process: { id: newId(), hasEnded: () => false, stopping: new AbortController().signal },
    log,
    now: Date.now,
    browser,
    model: async () => (await model())(),
    // A function has one core, so a thread is worth its copying only where it must be possible to stop it.
    compute: async (step, input) => (threads && !step.unlimited ? threads.compute(step, input) : step.run(input)),
  };
}
