import { setMaxListeners } from "node:events";
import { browserOf, NO_BROWSER } from "../../fetch/browser/source.ts";
import { withProxyLogin } from "../../fetch/proxy.ts";
import { robotsOf } from "../../fetch/robots.ts";
import type { Platform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import type { Job } from "../../work/job.ts";
import type { Watch } from "../definition.ts";
import { ownerOf } from "../login.ts";

export type Saved = Pick<Watch, "id" | "proxy" | "name" | "url" | "render" | "ignoreRobots">;

const PER_STEP = 200;
/** A site that is slow to answer must not hold up a save. Its first check will tell. */
const PATIENCE_MS = 5 * SECOND;

async function warningOf(
  platform: Platform,
  { id, proxy: named, url, render, ignoreRobots }: Saved,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (render === "always" && !(await browserOf(platform))) return `It cannot work yet: ${NO_BROWSER}.`;
  if (ignoreRobots) return undefined;
  const proxy = await withProxyLogin(platform, ownerOf(id), named);
  const robots = await robotsOf(platform, new URL(url), { proxy, patienceMs: PATIENCE_MS, signal });
  if (robots.kind === "refused") return `It cannot work yet: ${robots.reason}.`;
  if (robots.kind !== "rules" || robots.rules.allows(new URL(url))) return undefined;
  return "The site's robots.txt bars this URL, so it will not be fetched. To watch it all the same, add: ignoreRobots: true";
}

/** Tells which of the watches that were just saved cannot work. It runs where checks do, and so sees what they will. */
export const warningsJob: Job<Saved[], { name: string; warning: string }, number> = {
  name: "watch.warnings",
  async step(watches, platform, start = 0) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    setMaxListeners(0, signal);
    const results = await Promise.all(
      watches.slice(start, start + PER_STEP).map(async (watch) => {
        const warning = await warningOf(platform, watch, signal);
        return warning ? [{ name: watch.name, warning }] : [];
      }),
    );
    return { results: results.flat(), next: start + PER_STEP < watches.length ? start + PER_STEP : undefined };
  },
};
