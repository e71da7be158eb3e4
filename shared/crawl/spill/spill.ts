import { BlobPacker } from "../../ports/blobs.ts";
import type { Platform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import { hashText } from "../../text/hash.ts";
import { originOf } from "../../text/url.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import type { Holding, StoredRecord } from "../lane/events.ts";
import { unpack } from "../lane/journal.ts";
import { type Chunk, type Leaving, packChunks } from "./chunk.ts";
import { addRun, type Entry } from "./merge.ts";
import { findIn, type Key, type SortedRun, scanGroup } from "./sorted-run.ts";

export interface SavedSpill {
  chunks: Chunk[];
  runs: SortedRun[];
  nextId: number;
}

/** What a checkpoint changes besides the records that leave. */
export interface Changes {
  /** The digests and document ids that no record holds any longer. */
  released: [Holding, string][];
  /** What to add to each count. */
  counts: Map<string, number>;
}

/** The chunk of each of some URLs that has one. */
export type Places = Map<string, Chunk>;

export const READS_AT_ONCE = 32;

const groupOf = (name: string): number => hashText(name) >>> 0;

function keyOf(group: string, text: string): Key {
  const hash = hashText(text);
  return [groupOf(group), Math.floor(hash / 2 ** 32), hash >>> 0];
}

/** As in Mercator, a site's URLs lie together, so that one block answers for most of a page's links. */
const urlKey = (url: string): Key => keyOf(originOf(url), url);

/**
 * The part of a lane that is not in memory: chunks of records, and sorted runs that give the chunk of each URL, digest
 * and document id. It knows nothing of what has been recalled since the checkpoint, so memory must be asked first.
 */
export class Spill {
  /** By id, oldest first. */
  readonly chunks: Map<number, Chunk>;
  nextId: number;
  #runs: SortedRun[];
  readonly #platform: Platform;

  constructor(platform: Platform, { chunks, runs, nextId }: SavedSpill = { chunks: [], runs: [], nextId: 1 }) {
    this.#platform = platform;
    this.chunks = new Map(chunks.map((chunk) => [chunk.id, chunk]));
    this.#runs = runs;
    this.nextId = nextId;
  }

  save(): SavedSpill {
    return { chunks: [...this.chunks.values()], runs: this.#runs, nextId: this.nextId };
  }

  async locate(urls: string[]): Promise<Places> {
    const places: Places = new Map();
    if (this.chunks.size === 0) return places;
    const ids = await mapConcurrently(urls, READS_AT_ONCE, (url) => this.#find(urlKey(url)));
    ids.forEach((id, at) => void (this.chunks.has(id) && places.set(urls[at]!, this.chunks.get(id)!)));
    return places;
  }

  async locateHolder(holding: Holding, key: string): Promise<Chunk | undefined> {
    return this.chunks.size === 0 ? undefined : this.chunks.get(await this.#find(keyOf(holding, key)));
  }

  countOf(name: string): Promise<number> {
    return this.#find(keyOf("count", name));
  }

  /** The chunks that may hold visits to an origin, in no order. */
  async *visitsTo(origin: string): AsyncGenerator<Chunk> {
    const given = new Set<number>();
    for (const run of this.#runs) {
      for await (const ids of scanGroup(this.#platform, run, groupOf(origin))) {
        for (const id of ids) {
          if (!given.has(id) && this.chunks.get(id)?.visit) yield this.chunks.get(id)!;
          given.add(id);
        }
      }
    }
  }

  /** Those of a chunk's records that are `wanted`, and have not been written to a later chunk since. */
  async read(chunk: Chunk, wanted: (record: StoredRecord) => boolean): Promise<StoredRecord[]> {
    const records = (await unpack<StoredRecord[]>(this.#platform, chunk.records)).filter(wanted);
    if (chunk.live === chunk.size) return records;
    const places = await this.locate(records.map(({ url }) => url));
    return records.filter(({ url }) => places.get(url) === chunk);
  }

  /** Some of a chunk's records have come back into memory. */
  shrink(id: number, records: number): void {
    const chunk = this.chunks.get(id);
    if (chunk) chunk.live = Math.max(chunk.live - records, 0);
    if (chunk?.live === 0) this.chunks.delete(id);
  }

  /** Writes one blob of chunks and one run, under new keys. */
  async add(folder: string, leaving: Leaving[], { released, counts }: Changes): Promise<void> {
    const blob = new BlobPacker(folder + newId());
    const packed = await packChunks(blob, this.nextId, leaving);
    const entries = await mapConcurrently(
      [...counts].filter(([, change]) => change !== 0),
      READS_AT_ONCE,
      async ([name, change]): Promise<Entry> => entryOf(keyOf("count", name), (await this.countOf(name)) + change),
    );
    for (const [holding, key] of released) entries.push(entryOf(keyOf(holding, key), 0));
    for (const [{ id }, part] of packed) {
      for (const { url, visit, holds = [] } of part.map(({ record }) => record)) {
        entries.push(entryOf(urlKey(url), id));
        for (const holding of holds) entries.push(entryOf(keyOf(holding, visit!.page![holding]!), id));
      }
    }
    [this.#runs] = await Promise.all([
      addRun(this.#platform, folder, this.#runs, entries),
      blob.size > 0 && blob.save(this.#platform.blobs),
    ]);
    for (const [chunk] of packed) this.chunks.set(chunk.id, chunk);
    this.nextId += packed.length;
  }

  /** Its own blobs, and those of its pages' copies. */
  async blobs(): Promise<string[]> {
    const used = new Set(this.#runs.flat().map(({ blob }) => blob));
    await mapConcurrently([...this.chunks.values()], READS_AT_ONCE, async ({ records, copies }) => {
      used.add(records.blob);
      for (const blob of copies ? await unpack<string[]>(this.#platform, copies) : []) used.add(blob);
    });
    return [...used];
  }

  #find(key: Key): Promise<number> {
    return findIn(this.#platform, this.#runs, key);
  }
}

const entryOf = (key: Key, value: number): Entry => [key[0], key[1], key[2], value];
