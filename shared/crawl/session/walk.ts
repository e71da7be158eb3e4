import { setImmediate } from "node:timers/promises";
import type { UrlRecord } from "../lane/events.ts";
import type { LaneState } from "../lane/state.ts";
import type { Chunk } from "../spill/chunk.ts";
import { recallFrom } from "./recall.ts";
import { COMMIT_BYTES, type CrawlSession } from "./session.ts";

export interface Walk {
  name: keyof NonNullable<LaneState["passes"]>;
  /** Each chunk is recalled once for each version. */
  version: string;
  /** Which chunks to recall. By default, all that hold visits. */
  wants?(chunk: Chunk): boolean;
  /** Must change nothing when it is given a record again. */
  work(records: UrlRecord[]): Promise<void>;
  mustPause?(): boolean;
}

const PAGES_AT_ONCE = 64;
const CHUNKS_AT_ONCE = 4;
const EVENTS_PER_COMMIT = 5000;

/** Takes all of a lane's visited records through memory, for as long as the turn lasts. True when none is left. */
export async function walk(session: CrawlSession, walk: Walk): Promise<boolean> {
  const { name, version, wants = () => true } = walk;
  const { lane, pending } = session;
  let done = new Set<UrlRecord>();
  const undone = (): UrlRecord[] => [...lane.visited()].filter((record) => !done.has(record));
  for (let isFirst = true; ; isFirst = false) {
    // The work may recall further records.
    for (let records = undone(); records.length > 0; records = undone()) {
      for (let start = 0; start < records.length; start += PAGES_AT_ONCE) {
        const [part, before] = [records.slice(start, start + PAGES_AT_ONCE), pending.contents.events.length];
        await walk.work(part);
        for (const record of part) done.add(record);
        // A turn ends only on progress, so that the next gets further.
        const hasProgressed = pending.contents.events.length > before;
        if (isFirst && hasProgressed && !session.hasTime && start + PAGES_AT_ONCE < records.length) return false;
        if (pending.bytes > COMMIT_BYTES || pending.contents.events.length > EVENTS_PER_COMMIT) await session.commit();
        await setImmediate();
      }
    }
    // All that is in memory has been seen, and so has whatever is spilled from now on.
    const { passes } = session.state;
    const pass = passes?.[name]?.version === version ? passes[name] : { version, end: lane.spill.nextId };
    session.state = { ...session.state, passes: { ...passes, [name]: pass } };
    const left = [...lane.spill.chunks.values()].filter((chunk) => chunk.id < pass.end && chunk.visit && wants(chunk));
    if (left.length === 0) return true;
    if (!isFirst && (!session.hasTime || walk.mustPause?.())) return false;
    if (lane.isFull) {
      await session.checkpoint();
      done = new Set(lane.urls.values());
    }
    await Promise.all(left.slice(0, CHUNKS_AT_ONCE).map((chunk) => recallFrom(pending, chunk)));
  }
}
