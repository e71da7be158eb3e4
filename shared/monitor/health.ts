import * as z from "zod";
import { clip } from "../text/clip.ts";
import { MINUTE } from "../text/duration.ts";

const HEALTHS = ["ok", "failing", "blocked", "missing"] as const;
export type Health = (typeof HEALTHS)[number];

/** Why a check gave nothing to go on. */
export interface Failure {
  state: Health;
  reason: string;
}

/** A run of checks that failed. */
export const troubleSchema = z.object({
  state: z.enum(HEALTHS),
  reason: z.string(),
  since: z.number(),
  checks: z.number(),
  alerted: z.boolean(),
});
export type Trouble = z.output<typeof troubleSchema>;

export interface HealthChange {
  trouble?: Trouble;
  /** What the user is to be told. Each comes once for a run of failures, and a short run brings neither. */
  alert?: "broken" | "recovered";
  /** When to try again, ahead of the schedule. */
  retryAt?: number;
}

/** A site that is down for a moment is not worth a mail. */
const BROKEN_AFTER_CHECKS = 3;
const BROKEN_AFTER_MS = 10 * MINUTE;
export const RETRY_MS = 5 * MINUTE;

/** What follows from one more check, which failed or did not. */
export function trackHealth(before: Trouble | undefined, failure: Failure | undefined, now: number): HealthChange {
  const { since = now, checks = 0, alerted = false } = before ?? {};
  if (!failure) return alerted ? { alert: "recovered" } : {};
  const trouble = { state: failure.state, reason: clip(failure.reason, 300), since, checks: checks + 1, alerted };
  if (alerted) return { trouble };
  const isBroken = trouble.checks >= BROKEN_AFTER_CHECKS && now - since >= BROKEN_AFTER_MS;
  return isBroken ? { trouble: { ...trouble, alerted: true }, alert: "broken" } : { trouble, retryAt: now + RETRY_MS };
}
