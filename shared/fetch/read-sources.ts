import { packCopy } from "../page/copy.ts";
import { type Content, contentOf } from "../page/page.ts";
import { plainPage, readFetchedPage } from "../page/read.ts";
import type { MayNeedScripts } from "../page/shell.ts";
import type { Platform, Step } from "../ports/platform.ts";
import type { Identity } from "./identity.ts";
import { type Loaded, type LoadedPage, loadSources, type RecordSource } from "./load-sources.ts";
import type { Render } from "./render-setting.ts";
import type { Source, SourceFailure } from "./source.ts";

export interface ReadPage {
  id: string;
  url?: string;
  content: Content;
  copy?: { type: string; packed: Uint8Array };
}

/** A source that needs no more parsing, so that many may share a step. */
export type TextSource = ReadPage | RecordSource;

export const readPageStep: Step<{ page: LoadedPage; withCopy: boolean }, (ReadPage | SourceFailure) & MayNeedScripts> =
  {
    name: "fetch.read-page",
    async run({ page, withCopy }) {
      const read = await readFetchedPage(page);
      const { needsScripts } = read;
      if ("reason" in read) return { id: page.id, error: read.reason, needsScripts };
      const type = page.encoding ? `${page.type.split(";")[0] || "text/html"}; charset=${page.encoding}` : page.type;
      const copy = withCopy ? { type, packed: packCopy(page.body) } : undefined;
      return { id: page.id, url: page.url || undefined, content: contentOf(read), copy, needsScripts };
    },
  };

export const contentOfSource = (source: TextSource): Content =>
  "content" in source ? source.content : contentOf(plainPage(source.title, source.text));

/** The text of the sources from `start` on, for as many as one step of a job should take. */
export function readSources(
  platform: Platform,
  sources: Source[],
  start = 0,
  { withCopy = false, ...options }: { withCopy?: boolean; identity?: Identity; render?: Render } = {},
): Promise<Loaded<ReadPage>> {
  return loadSources<ReadPage>(platform, sources, start, {
    ...options,
    read: (page) => platform.compute(readPageStep, { page, withCopy }),
  });
}
