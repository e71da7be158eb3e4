import type { Handlers } from "../work/handlers.ts";
import { seedsJob, testJob } from "./jobs.ts";
import { forgetSeeds } from "./seeds.ts";
import { settingsBackup } from "./settings.ts";

export const handlers: Handlers = { jobs: [seedsJob, testJob], backup: settingsBackup, purgeTopic: forgetSeeds };
