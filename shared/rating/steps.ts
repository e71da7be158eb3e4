import type { Steps } from "../work/handlers.ts";
import { rateStep } from "./rate.ts";

export const steps: Steps = [rateStep];
