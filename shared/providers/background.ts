import type { Background } from "../work/background.ts";
import { seedsJob, testJob } from "./jobs.ts";
import { forgetSeeds } from "./seeds.ts";
import { settingsArchive } from "./settings.ts";

export const background: Background = { jobs: [seedsJob, testJob], archive: settingsArchive, purgeTopic: forgetSeeds };
