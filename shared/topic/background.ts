import type { Background } from "../work/background.ts";
import { addJob, prepareSources } from "./add.ts";

export const background: Background = { jobs: [addJob], steps: [prepareSources] };
