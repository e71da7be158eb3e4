import { serveSteps } from "../shared/adapters/node/thread-pool.ts";
import { subjectOf } from "../shared/jobs/subjects.ts";

serveSteps(async (name) => (await subjectOf(name)).steps?.find((step) => step.name === name));
