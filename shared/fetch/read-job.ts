import { type Content, contentOf } from "../page/page.ts";
import type { Job } from "../work/job.ts";
import { loadSources, pageOf, type Source, type SourceFailure } from "./source.ts";

export type Read = { id: string } & Pick<Content, "title" | "text" | "type" | "published">;

export const readJob: Job<Source[], Read | SourceFailure, number> = {
  name: "fetch.read",
  async step(sources, platform, cursor) {
    const { loaded, ...rest } = await loadSources(platform, sources, cursor);
    const results = loaded.map(async (source): Promise<Read | SourceFailure> => {
      const page = "error" in source ? source : await pageOf(source);
      if ("error" in page) return page;
      const { title, text, type, published } = contentOf(page);
      return { id: source.id, title, text, type, published };
    });
    return { ...rest, results: await Promise.all(results) };
  },
};
