import type { Platform, Step } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";

export interface Unreadable {
  kind: "unreadable";
  reason: string;
}

/** A page that takes too much time or memory is refused alone. */
export function computeOrRefuse<Input, Output>(
  platform: Platform,
  step: Step<Input, Output>,
  input: Input,
): Promise<Output | Unreadable> {
  return platform.compute(step, input).catch((error: unknown) => {
    if (error instanceof Refusal) return { kind: "unreadable", reason: error.message };
    throw error;
  });
}
