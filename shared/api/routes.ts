import type { Route } from "./route.ts";

/** Each group loads when a request gets past those before it, so a cold search pays for its own code alone. */
export const ROUTE_GROUPS = [
  async () => (await import("./search.ts")).searchRoutes,
  async () => (await import("./jobs.ts")).jobRoutes,
  async () => (await import("./topics.ts")).topicRoutes,
  async () => (await import("./crawls.ts")).crawlRoutes,
  async () => (await import("./saved-searches.ts")).savedSearchRoutes,
  async () => (await import("./tokens.ts")).tokenRoutes,
  async () => (await import("./pages.ts")).pageRoutes,
  async () => (await import("./rating.ts")).ratingRoutes,
  async () => (await import("./watches.ts")).watchRoutes,
  async () => (await import("./alerts.ts")).alertRoutes,
  async () => (await import("./prices.ts")).priceRoutes,
  async () => (await import("./providers.ts")).providerRoutes,
  async () => (await import("./mining.ts")).miningRoutes,
  async () => (await import("./home.ts")).homeRoutes,
  async () => (await import("./watch-imports.ts")).watchImportRoutes,
  async () => (await import("./backup.ts")).backupRoutes,
  async () => (await import("./export.ts")).exportRoutes,
  async () => (await import("./doctor.ts")).doctorRoutes,
] as const;

export async function allRoutes(): Promise<Record<string, Route>> {
  return Object.assign({}, ...(await Promise.all(ROUTE_GROUPS.map((load) => load()))));
}
