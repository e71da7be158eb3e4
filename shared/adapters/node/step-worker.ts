import { parentPort } from "node:worker_threads";
import { preloadStep, stepsOf } from "../../jobs/registry.ts";
import { Refusal, type RefusalKind, reasonOf } from "../../text/refusal.ts";
import type { Steps } from "../../work/handlers.ts";
import { embedStep } from "../model/inference.ts";

export interface Request {
  step: string;
  input: unknown;
  /** Shared memory, set to 1 once the step has gone to another thread. */
  withdrawn: Uint8Array;
}

export type Reply = { output: unknown } | { error: string; refusal?: RefusalKind };

/** Even for a module that is loaded, `import()` resolves its path anew, so each step is looked up once. */
const known = new Map<string, Steps[number]>([embedStep, preloadStep].map((step) => [step.name, step]));

async function stepNamed(name: string): Promise<Steps[number]> {
  if (!known.has(name)) for (const step of await stepsOf(name)) known.set(step.name, step);
  if (!known.has(name)) throw new Error(`The step ${name} is not listed in its folder's steps.ts`);
  return known.get(name)!;
}

async function answer({ step, input, withdrawn }: Request): Promise<void> {
  if (Atomics.load(withdrawn, 0)) return parentPort!.postMessage({ output: undefined } satisfies Reply);
  try {
    const { run } = await stepNamed(step);
    parentPort!.postMessage({ output: await run(input as never) } satisfies Reply);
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
