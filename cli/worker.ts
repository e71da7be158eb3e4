import { serveSteps } from "../shared/adapters/node/thread-pool.ts";
import { handlersOf } from "../shared/jobs/registry.ts";

serveSteps(async (name) => (await handlersOf(name)).steps?.find((step) => step.name === name));
