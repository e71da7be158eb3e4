import type { Steps } from "../work/handlers.ts";
import { analysePage } from "./visit/analyse.ts";
import { describePage } from "./visit/describe.ts";
import { readListing } from "./visit/listing.ts";

export const steps: Steps = [analysePage, describePage, readListing];
