import type { RawPage } from "../../page/read.ts";
import type { Platform } from "../../ports/platform.ts";
import type { Memory } from "../compare/comparison.ts";
import { type Reading, readingStep } from "../read/reading.ts";
import type { Plan } from "./plan.ts";

/** A smaller page is read in less time than it takes to hand it to a thread. */
const THREAD_BYTES = 128 * 1024;

export async function readFor(
  platform: Platform,
  plan: Plan,
  memory: Memory,
  page: RawPage,
  at: number,
): Promise<Reading> {
  const request = { page, at, wanted: plan.definition, names: plan.names, bearings: memory.bearings };
  return page.body.length < THREAD_BYTES ? readingStep.run(request) : platform.compute(readingStep, request);
}
