import { contentOfSource, readSources, type TextSource } from "../fetch/read-sources.ts";
import type { Source, SourceFailure } from "../fetch/source.ts";
import { liveDocuments } from "../index/manifest.ts";
import { listDocuments, readManifest } from "../index/reader.ts";
import type { Content } from "../page/page.ts";
import { type BlobInfo, requireBlob } from "../ports/blobs.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { decode, encode, sortable } from "../ports/records.ts";
import { DAY } from "../text/duration.ts";
import { Refusal } from "../text/refusal.ts";
import type { Job } from "../work/job.ts";

/** The text that one analysis takes. Past it every page is cut short, which bounds time and memory. */
const MAX_CHARACTERS = 20_000_000;
const MAX_PAGE_CHARACTERS = 100_000;
/** A page is never cut shorter than this to make room for others. */
const MIN_PAGE_CHARACTERS = 1000;
const MAX_PAGES = 20_000;
const MAX_INDEXED_PAGES = 10_000;

const SAMPLES = "samples/";
/** It shows that a sample is whole, after its job has been deleted too. */
const LAST_PART = "last";

/** A copy, since a slice would keep the whole text in memory. */
const startOf = (text: string, length: number): string => structuredClone(text.slice(0, length));

const textOf = ({ title, text }: Content): string => `${title}\n${text}`.slice(0, MAX_PAGE_CHARACTERS);

export const readSamples: Step<(TextSource | SourceFailure)[], (string | SourceFailure)[]> = {
  name: "mining.read",
  run: (sources) =>
    sources.map((source) => {
      if ("error" in source) return source;
      const text = textOf(contentOfSource(source));
      return text.trim() ? text : { id: source.id, error: "it has no text" };
    }),
};

/** Keeps the text of sources for a day, under the job's id. A set too large for one request is several samples. */
export const sampleJob: Job<Source[], { read: number; failures: SourceFailure[] }, number> = {
  name: "mining.sample",
  async step(sources, platform, cursor, id) {
    const { loaded, ...rest } = await readSources(platform, sources, cursor);
    const read = await platform.compute(readSamples, loaded);
    const texts = read.filter((each) => typeof each === "string");
    const part = rest.next === undefined ? LAST_PART : sortable(cursor ?? 0);
    await platform.blobs.put(`${SAMPLES}${id}/${part}`, encode(texts));
    return { ...rest, results: [{ read: texts.length, failures: read.filter((each) => typeof each !== "string") }] };
  },
};

async function partsOf(platform: Platform, sample: string): Promise<BlobInfo[]> {
  const parts: BlobInfo[] = [];
  for await (const part of platform.blobs.list(`${SAMPLES}${sample}/`)) parts.push(part);
  if (!parts.some(({ key, writtenAt }) => key.endsWith(LAST_PART) && writtenAt > platform.now() - DAY)) {
    throw new Refusal(`${sample} is no sample. A sample lasts for a day from when its job is done.`);
  }
  return parts.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** The pages of each set of samples. A page given twice in a set counts once. */
export async function sampledTexts(platform: Platform, sets: string[][]): Promise<string[][]> {
  const parts = await Promise.all(
    sets.map(async (set) => (await Promise.all(set.map((id) => partsOf(platform, id)))).flat()),
  );
  const share = MAX_CHARACTERS / parts.flat().reduce((sum, { size }) => sum + size, 0);
  const texts = sets.map(() => new Set<string>());
  let pages = 0;
  for (const [set, blobs] of parts.entries()) {
    for (const { key } of blobs) {
      for (const text of decode<string[]>(await requireBlob(platform.blobs, key))) {
        if (++pages > MAX_PAGES) throw new Refusal(`Samples may hold ${MAX_PAGES} pages in all.`, "too-large");
        texts[set]!.add(startOf(text, Math.max(MIN_PAGE_CHARACTERS, text.length * share)));
      }
    }
  }
  return texts.map((set) => [...set]);
}

/** A topic's pages. They are listed by a hash of their address, so the first of many are a fair draw. */
export async function indexedTexts(platform: Platform, topicId: string): Promise<string[]> {
  const pages = Math.min(MAX_INDEXED_PAGES, liveDocuments(await readManifest(platform, topicId)));
  const texts: string[] = [];
  for (let after: number | undefined = -1; after !== undefined && texts.length < pages; ) {
    const { documents, next } = await listDocuments(platform, topicId, 1000, after);
    texts.push(...documents.map((document) => startOf(textOf(document), MAX_CHARACTERS / pages)));
    after = next;
  }
  return texts;
}

export async function sweepSamples(platform: Platform): Promise<void> {
  const expired: string[] = [];
  // Two days, since a sample's first parts are older than its last.
  const before = platform.now() - 2 * DAY;
  for await (const { key, writtenAt } of platform.blobs.list(SAMPLES)) if (writtenAt < before) expired.push(key);
  await platform.blobs.delete(expired);
}
