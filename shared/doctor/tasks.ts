import type { Handlers } from "../work/handlers.ts";
import { probeTasks } from "./foundation.ts";
import { servicesJob } from "./services.ts";

export const handlers: Handlers = { tasks: probeTasks, jobs: [servicesJob] };
