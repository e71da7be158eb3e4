import * as z from "zod";
import type { Page } from "../page/page.ts";
import { isReadable, plainPage, type RawPage, readPage } from "../page/read.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { urlSchema } from "../text/schema.ts";
import { fetchPage } from "./fetch-page.ts";
import { failureOf } from "./outcome.ts";

const id = z.string().min(1).max(2048);

/** Something to read: a URL to fetch, a file's bytes, or a record that is text already. */
export const sourceSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("url"), id, url: urlSchema }),
  z.object({ kind: z.literal("file"), id, type: z.string().max(200), base64: z.string() }),
  z.object({ kind: z.literal("record"), id, title: z.string(), text: z.string(), url: urlSchema.optional() }),
]);
export type Source = z.output<typeof sourceSchema>;

export const sourcesSchema = z.array(sourceSchema).min(1).max(20_000);

/** How a job reports a source that it could not read, beside the results of those that it could. */
export interface SourceFailure {
  id: string;
  error: string;
}

/** A source with nothing left to fetch, fit to hand to a step. */
export type Loaded = { id: string; url?: string } & ({ raw: RawPage } | { title: string; text: string });

/** `busy` asks to try again later: the host's pace left no room in this step. */
export async function loadSource(platform: Platform, source: Source): Promise<Loaded | SourceFailure | "busy"> {
  if (source.kind === "record") return source;
  const { id } = source;
  if (source.kind === "file")
    return { id, raw: { url: "", type: source.type, body: Buffer.from(source.base64, "base64") } };
  const fetched = await fetchPage(platform, source.url, { accepts: isReadable });
  if (fetched.kind === "page")
    return { id, url: fetched.url, raw: { url: fetched.url, type: fetched.type, body: fetched.body } };
  if (fetched.kind === "later" && fetched.after < platform.now() + platform.config.turnMs) return "busy";
  return { id, error: failureOf(fetched).reason };
}

export async function pageOf(loaded: Loaded): Promise<Page | SourceFailure> {
  try {
    return "raw" in loaded ? await readPage(loaded.raw) : plainPage(loaded.title, loaded.text);
  } catch (error) {
    if (error instanceof Refusal) return { id: loaded.id, error: error.message };
    throw error;
  }
}

/** Enough to keep many hosts busy, and few enough that their bodies fit in memory. */
const URLS_PER_STEP = 32;
const URLS_PER_HOST = 8;

/** Loads the sources from `start` on, many at once, for as many as one step of a job should take. */
export async function loadSources(
  platform: Platform,
  sources: Source[],
  start = 0,
): Promise<{ loaded: (Loaded | SourceFailure)[]; next?: number; progress: { done: number; total: number } }> {
  const perHost = new Map<string, number>();
  let end = start;
  for (let urls = 0; end < sources.length && urls < URLS_PER_STEP; end++) {
    const source = sources[end]!;
    if (source.kind !== "url") continue;
    const host = new URL(source.url).hostname;
    if (perHost.get(host) === URLS_PER_HOST && platform.config.delayMs > 0) break;
    perHost.set(host, (perHost.get(host) ?? 0) + 1);
    urls++;
  }
  const results = await Promise.all(sources.slice(start, end).map((source) => loadSource(platform, source)));
  const busy = results.indexOf("busy");
  const loaded = results.slice(0, busy < 0 ? undefined : busy) as (Loaded | SourceFailure)[];
  if (loaded.length === 0) await new Promise((resolve) => setTimeout(resolve, platform.config.delayMs));
  const done = start + loaded.length;
  return { loaded, next: done < sources.length ? done : undefined, progress: { done, total: sources.length } };
}
