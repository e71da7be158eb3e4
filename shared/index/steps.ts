import type { Steps } from "../work/handlers.ts";
import { packingStep } from "./batch.ts";
import { buildSegment } from "./build.ts";
import { mergeSegments } from "./merge.ts";
import { readStored } from "./reread.ts";

export const steps: Steps = [packingStep, buildSegment, mergeSegments, readStored];
