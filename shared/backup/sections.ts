import type { BackupSection } from "../work/handlers.ts";
import type { BackupSubject } from "./format.ts";

const LOADERS: Record<BackupSubject, () => Promise<{ handlers: { backup?: BackupSection } }>> = {
  providers: () => import("../providers/tasks.ts"),
  alert: () => import("../alert/tasks.ts"),
  topic: () => import("../topic/tasks.ts"),
  crawl: () => import("../crawl/tasks.ts"),
  saved: () => import("../saved/tasks.ts"),
  watch: () => import("../watch/tasks.ts"),
  price: () => import("../price/tasks.ts"),
};

export async function sectionOf(subject: BackupSubject): Promise<BackupSection> {
  const { backup } = (await LOADERS[subject]()).handlers;
  if (!backup) throw new Error(`${subject}/tasks.ts has no backup`);
  return backup;
}
