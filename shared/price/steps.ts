import type { Steps } from "../work/handlers.ts";
import { readPriceStep } from "./read/job.ts";
import { inspectShop } from "./shops/inspect.ts";

export const steps: Steps = [inspectShop, readPriceStep];
