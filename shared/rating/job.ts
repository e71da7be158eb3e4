import { readSources, type TextSource } from "../fetch/read-sources.ts";
import type { Source, SourceFailure } from "../fetch/source.ts";
import { requireBlob } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, encode } from "../ports/records.ts";
import { searchWeb } from "../providers/search.ts";
import { type Job, type JobStep, jobFolder } from "../work/job.ts";
import { bestFirst } from "./order.ts";
import type { Query } from "./query.ts";
import { type Rated, rateSources } from "./rate.ts";

type Result = Rated | SourceFailure;

interface Input {
  query: Query;
  sources: Source[];
  /** How many of the search provider's results to rate as well. */
  search: number;
}

/** The job searches, then rates a part at a time into blobs, then sorts them all and hands them out by the page. */
type Cursor = Progress | { page: number; pages: number };
type Progress = { found: string[]; start: number; parts: number };

/** Keeps a page of results, at the most evidence for each, under the limit of a reply. */
const PAGE_RESULTS = 400;
/** Each may cost a run of the sentence model, and a step of the job must end well within its lease. */
const SOURCES_A_STEP = 4000;
const MOST_SEARCH_PAGES = 10;

/** A provider that gives out part of the way still leaves its first results to rate. */
async function search(
  platform: Platform,
  { query, search }: Input,
): Promise<{ found: string[]; failures: SourceFailure[] }> {
  const found = new Set<string>();
  const failures: SourceFailure[] = [];
  for (let page = 0; found.size < search && page < MOST_SEARCH_PAGES; page++) {
    const searched = await searchWeb(platform, query.query, { page });
    if (searched.kind !== "results") {
      failures.push({ id: query.query, error: searched.reason });
      break;
    }
    for (const { url } of searched.results) found.add(url);
    if (!searched.more) break;
  }
  return { found: [...found].slice(0, search), failures };
}

function slices<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

const store = ({ blobs }: Platform, key: string, results: Result[]): Promise<void> => blobs.put(key, encode(results));
const load = async ({ blobs }: Platform, key: string): Promise<Result[]> =>
  decode<Result[]>(await requireBlob(blobs, key));

async function firstPage(platform: Platform, folder: string, results: Result[]): Promise<JobStep<Result, Cursor>> {
  const rated = results.filter((result): result is Rated => !("error" in result)).sort(bestFirst);
  const pages = slices([...rated, ...results.filter((result) => "error" in result)], PAGE_RESULTS);
  await Promise.all(pages.map((page, at) => at > 0 && store(platform, `${folder}sorted-${at}`, page)));
  return { results: pages[0] ?? [], next: pages.length > 1 ? { page: 1, pages: pages.length } : undefined };
}

/** Gives the sources best first, then those that could not be read. */
export const rateJob: Job<Input, Result, Cursor> = {
  name: "rating.rate",
  async step(input, platform, cursor, id) {
    const folder = jobFolder(id);
    if (cursor && "page" in cursor) {
      const { page, pages } = cursor;
      const results = await load(platform, `${folder}sorted-${page}`);
      return { results, next: page + 1 < pages ? { page: page + 1, pages } : undefined };
    }
    if (!cursor && input.search > 0) {
      const { found, failures } = await search(platform, input);
      await store(platform, `${folder}part-0`, failures);
      return { results: [], next: { found, start: 0, parts: 1 } };
    }
    const { found, start, parts }: Progress = cursor ?? { found: [], start: 0, parts: 0 };
    const all = [...input.sources, ...found.map((url): Source => ({ kind: "url", id: url, url }))];
    const { loaded } = await readSources(platform, all.slice(0, start + SOURCES_A_STEP), start);
    const read = loaded.filter((source): source is TextSource => !("error" in source));
    const results = [...(await rateSources(platform, input.query, read)), ...loaded.filter((each) => "error" in each)];
    const progress = { done: start + loaded.length, total: all.length };
    if (progress.done < all.length) {
      await store(platform, `${folder}part-${parts}`, results);
      return { results: [], next: { found, start: progress.done, parts: parts + 1 }, progress };
    }
    const earlier = await Promise.all(
      Array.from({ length: parts }, (_, part) => load(platform, `${folder}part-${part}`)),
    );
    return { ...(await firstPage(platform, folder, [...earlier.flat(), ...results])), progress };
  },
};
