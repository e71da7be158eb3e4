import type { Background } from "../work/background.ts";

const SUBJECTS: Record<string, () => Promise<{ background: Background }>> = {
  alert: () => import("../alert/background.ts"),
  backup: () => import("../backup/background.ts"),
  crawl: () => import("../crawl/background.ts"),
  fetch: () => import("../fetch/background.ts"),
  index: () => import("../index/background.ts"),
  mining: () => import("../mining/background.ts"),
  price: () => import("../price/background.ts"),
  providers: () => import("../providers/background.ts"),
  rating: () => import("../rating/background.ts"),
  saved: () => import("../saved/background.ts"),
  topic: () => import("../topic/background.ts"),
  watch: () => import("../watch/background.ts"),
};

/** The background work of the subject that a task, job or step is named after. */
export async function subjectOf(name: string): Promise<Background> {
  return (await SUBJECTS[name.split(".", 1)[0]!]?.())?.background ?? {};
}

export function allSubjects(): Promise<Background[]> {
  return Promise.all(Object.keys(SUBJECTS).map(subjectOf));
}
