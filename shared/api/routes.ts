import { alertRoutes } from "./alerts.ts";
import { backupRoutes } from "./backup.ts";
import { crawlRoutes } from "./crawls.ts";
import { jobRoutes } from "./jobs.ts";
import { miningRoutes } from "./mining.ts";
import { pageRoutes } from "./pages.ts";
import { priceRoutes } from "./prices.ts";
import { providerRoutes } from "./providers.ts";
import { ratingRoutes } from "./rating.ts";
import { savedSearchRoutes } from "./saved-searches.ts";
import { searchRoutes } from "./search.ts";
import { tokenRoutes } from "./tokens.ts";
import { topicRoutes } from "./topics.ts";
import { watchRoutes } from "./watches.ts";

export const routes = {
  ...topicRoutes,
  ...crawlRoutes,
  ...miningRoutes,
  ...providerRoutes,
  ...searchRoutes,
  ...savedSearchRoutes,
  ...pageRoutes,
  ...ratingRoutes,
  ...watchRoutes,
  ...priceRoutes,
  ...alertRoutes,
  ...jobRoutes,
  ...tokenRoutes,
  ...backupRoutes,
};
