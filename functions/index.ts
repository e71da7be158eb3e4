import { worker } from "./common/worker.ts";

export const handler = worker("index");
