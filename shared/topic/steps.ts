import type { Steps } from "../work/handlers.ts";
import { prepareSources } from "./add.ts";
import { scoreDocuments } from "./rescore-added.ts";

export const steps: Steps = [prepareSources, scoreDocuments];
