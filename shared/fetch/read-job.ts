import type { Content } from "../page/page.ts";
import { summarise } from "../page/summary.ts";
import type { Step } from "../ports/platform.ts";
import type { Job } from "../work/job.ts";
import { contentOfSource, readSources, type TextSource } from "./read-sources.ts";
import type { Source, SourceFailure } from "./source.ts";

export type Read = { id: string; summary: string } & Pick<Content, "title" | "text" | "type" | "published">;
type Result = Read | SourceFailure;

/** Leaves room for the rest of a reply of 4 MB. */
const PAGE_BYTES = 3.9 * 1024 * 1024;

function resultOf(source: TextSource | SourceFailure): Result {
  if ("error" in source) return source;
  const { title, text, type, published } = contentOfSource(source);
  return { id: source.id, title, text, type, summary: summarise(title, text), published };
}

/** Reads as many of the sources as fit one page of results, and at least one. */
export const readStep: Step<(TextSource | SourceFailure)[], Result[]> = {
  name: "fetch.read",
  run(sources) {
    const results: Result[] = [];
    let bytes = 0;
    for (const source of sources) {
      const result = resultOf(source);
      bytes += Buffer.byteLength(JSON.stringify(result)) + 1;
      if (bytes <= PAGE_BYTES) results.push(result);
      else return results.length > 0 ? results : [{ id: source.id, error: "its text is over the limit of 3.9 MB" }];
    }
    return results;
  },
};

export const readJob: Job<Source[], Result, number> = {
  name: "fetch.read",
  async step(sources, platform, start = 0) {
    const { loaded } = await readSources(platform, sources, start);
    const results = await platform.compute(readStep, loaded);
    const done = start + results.length;
    return { results, next: done < sources.length ? done : undefined, progress: { done, total: sources.length } };
  },
};
