import type { Archive } from "../work/background.ts";
import type { ArchivedSubject } from "./format.ts";

const LOADERS: Record<ArchivedSubject, () => Promise<{ background: { archive?: Archive } }>> = {
  providers: () => import("../providers/background.ts"),
  alert: () => import("../alert/background.ts"),
  topic: () => import("../topic/background.ts"),
  crawl: () => import("../crawl/background.ts"),
  saved: () => import("../saved/background.ts"),
  watch: () => import("../watch/background.ts"),
  price: () => import("../price/background.ts"),
};

export async function archiveOf(subject: ArchivedSubject): Promise<Archive> {
  const { archive } = (await LOADERS[subject]()).background;
  if (!archive) throw new Error(`${subject}/background.ts has no archive`);
  return archive;
}
