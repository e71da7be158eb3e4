import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../text/duration.ts";
import type { Job } from "../work/job.ts";
import { searchWeb, type WebResult } from "./search.ts";
import { chosenProvider } from "./settings.ts";
import { isOver, type Seed, type SeedTerms, startWalk, stride, type Walk } from "./walk.ts";

/** Someone is waiting for a proposal, so a provider that asks for longer than this is reported. Wikipedia's limit is by the minute. */
const LONGEST_WAIT_MS = 65 * SECOND;

/** The provider could not be asked. What was found before it stands. */
export interface ProviderFailure {
  error: string;
}

/** Proposes seeds for review. It stores nothing, and has a budget of its own. */
export const seedsJob: Job<{ terms: SeedTerms; limit: number }, Seed | ProviderFailure, Walk> = {
  name: "providers.seeds",
  async step({ terms, limit }, platform, before = startWalk(terms)) {
    const { walk, seeds, retryAt = 0, error } = await stride(platform, await chosenProvider(platform), terms, before);
    if (error) return { results: [{ error }] };
    const waitMs = retryAt - platform.now();
    if (waitMs > LONGEST_WAIT_MS) {
      return { results: [{ error: `The search provider is busy. Try again in ${Math.ceil(waitMs / SECOND)} s.` }] };
    }
    if (waitMs > 0) await sleep(waitMs, undefined, { signal: platform.process.stopping }).catch(() => undefined);
    return {
      results: seeds.slice(0, limit - before.urls.length),
      next: isOver(walk) || walk.urls.length >= limit ? undefined : walk,
      progress: { done: Math.min(walk.urls.length, limit), total: limit },
    };
  },
};

export type ProviderTest = { ok: true; results: WebResult[] } | ({ ok: false } & ProviderFailure);

export const testJob: Job<string, ProviderTest> = {
  name: "providers.test",
  async step(query, platform) {
    const reply = await searchWeb(platform, query);
    return {
      results: [reply.kind === "results" ? { ok: true, results: reply.results } : { ok: false, error: reply.reason }],
    };
  },
};
