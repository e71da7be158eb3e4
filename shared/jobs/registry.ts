import type { Step } from "../ports/platform.ts";
import type { Handlers, Steps } from "../work/handlers.ts";

/** In the order of their imports, so that a folder is upgraded before those that read it. */
const FOLDERS: Record<string, () => Promise<{ handlers: Handlers }>> = {
  fetch: () => import("../fetch/tasks.ts"),
  index: () => import("../index/tasks.ts"),
  alert: () => import("../alert/tasks.ts"),
  providers: () => import("../providers/tasks.ts"),
  rating: () => import("../rating/tasks.ts"),
  topic: () => import("../topic/tasks.ts"),
  watch: () => import("../watch/tasks.ts"),
  crawl: () => import("../crawl/tasks.ts"),
  price: () => import("../price/tasks.ts"),
  mining: () => import("../mining/tasks.ts"),
  saved: () => import("../saved/tasks.ts"),
  doctor: () => import("../doctor/tasks.ts"),
  backup: () => import("../backup/tasks.ts"),
};

const STEPS: Record<string, () => Promise<{ steps: Steps }>> = {
  crawl: () => import("../crawl/steps.ts"),
  fetch: () => import("../fetch/steps.ts"),
  import: () => import("../import/steps.ts"),
  index: () => import("../index/steps.ts"),
  mining: () => import("../mining/steps.ts"),
  price: () => import("../price/steps.ts"),
  rating: () => import("../rating/steps.ts"),
  topic: () => import("../topic/steps.ts"),
  watch: () => import("../watch/steps.ts"),
};

const folderOf = (name: string): string => name.split(".", 1)[0]!;

/** The steps of the folder that a step is named after. */
export async function stepsOf(name: string): Promise<Steps> {
  return (await STEPS[folderOf(name)]?.())?.steps ?? [];
}

/** Has a thread load a folder's steps ahead of their use, which takes about a quarter of a second. */
export const preloadStep: Step<string, void> = {
  name: "jobs.preload",
  run: async (folder) => void (await stepsOf(folder)),
};

/** The handlers of the folder that a task or job is named after. */
export async function handlersOf(name: string): Promise<Handlers> {
  return (await FOLDERS[folderOf(name)]?.())?.handlers ?? {};
}

export function allHandlers(): Promise<Handlers[]> {
  return Promise.all(Object.keys(FOLDERS).map(handlersOf));
}
