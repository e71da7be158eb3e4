import { type Look, lookAt, type Target } from "../../fetch/fetch-page.ts";
import type { RawPage } from "../../page/read.ts";
import type { Platform } from "../../ports/platform.ts";
import type { Memory } from "../compare/comparison.ts";
import type { WatchDefinition } from "../definition.ts";
import type { Login } from "../login.ts";
import { type Reading, readingStep } from "../read/reading.ts";
import type { Plan } from "./plan.ts";

/** A smaller page is read in less time than it takes to hand it to a thread. */
const THREAD_BYTES = 128 * 1024;

/** Fetches a watch's page as its definition says: with its login, and through a browser if it needs scripts. */
export async function lookFor(
  platform: Platform,
  { url, ignoreRobots, browser }: Pick<WatchDefinition, "url" | "ignoreRobots" | "browser">,
  headers: Login,
  since?: number,
  isFamiliar?: Target["isFamiliar"],
): Promise<Look> {
  const render = browser ? (await import("../../fetch/browser/render.ts")).render : undefined;
  return lookAt(platform, { url, headers, ignoreRobots, render, isFamiliar }, since);
}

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
