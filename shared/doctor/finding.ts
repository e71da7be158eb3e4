import { reasonOf } from "../text/refusal.ts";

export type Part = "store" | "queue" | "schedule" | "mail" | "provider" | "model" | "browser";

export type Verdict =
  | { state: "ok"; detail: string }
  /** `off`: it has not been set up, and Vortal works without it. */
  | { state: "off" | "failed"; detail: string; remedy: string };

export type Finding = { part: Part } & Verdict;

/** Runs one check. Whatever it throws is that part's failure, with `remedy`. */
export async function examine(part: Part, remedy: string, check: () => Promise<Verdict>): Promise<Finding> {
  return { part, ...(await check().catch((error): Verdict => ({ state: "failed", detail: reasonOf(error), remedy }))) };
}
