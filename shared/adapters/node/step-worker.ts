import { parentPort } from "node:worker_threads";
import { handlersOf } from "../../jobs/registry.ts";
import { Refusal, type RefusalKind, reasonOf } from "../../text/refusal.ts";
import { embedStep } from "../model/inference.ts";

export interface Request {
  step: string;
  input: unknown;
}

export type Reply = { output: unknown } | { error: string; refusal?: RefusalKind };

async function answer({ step, input }: Request): Promise<void> {
  try {
    const known = [embedStep, ...((await handlersOf(step)).steps ?? [])].find(({ name }) => name === step);
    if (!known) throw new Error(`The step ${step} is not listed in its folder's tasks.ts`);
    parentPort!.postMessage({ output: await known.run(input as never) } satisfies Reply);
  } catch (error) {
    const refusal = error instanceof Refusal ? error.kind : undefined;
    parentPort!.postMessage({ error: reasonOf(error), refusal } satisfies Reply);
  }
}

// The script of the pool's threads. It runs one step at a time, so that the pool knows which one is to blame.
let previous = Promise.resolve();
parentPort!.on("message", (request: Request) => {
  previous = previous.then(() => answer(request));
});
