import type { Step } from "../ports/platform.ts";

/** Does nothing. The thread that runs it has then loaded the crawl's other steps, which takes a quarter of a second. */
export const preloadStep: Step<void, void> = { name: "crawl.preload", run() {} };
