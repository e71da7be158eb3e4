import type { Handlers } from "../work/handlers.ts";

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
  backup: () => import("../backup/tasks.ts"),
};

/** The handlers of the folder that a task, job or step is named after. */
export async function handlersOf(name: string): Promise<Handlers> {
  return (await FOLDERS[name.split(".", 1)[0]!]?.())?.handlers ?? {};
}

export function allHandlers(): Promise<Handlers[]> {
  return Promise.all(Object.keys(FOLDERS).map(handlersOf));
}
