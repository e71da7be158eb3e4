import { deflateRawSync, inflateRawSync } from "node:zlib";
import { BlobPacker } from "../../ports/blobs.ts";
import type { Platform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import type { LinkModelState } from "../links/model.ts";
import type { SavedSpill } from "../spill/spill.ts";
import type { StoredRecord } from "./events.ts";
import { pack } from "./journal.ts";
import type { Lane, SavedLane } from "./lane.ts";
import type { JournalPlace } from "./state.ts";

/** All of a lane that is in memory, but its link model. */
export interface Checkpoint extends SavedLane {
  /** The number of the lane that wrote it. */
  by: number;
  records: StoredRecord[];
  spill: SavedSpill;
}

/** The link model's tables are mostly zeros, and far too long to be written out as numbers. */
function packTable(_: string, value: unknown): unknown {
  if (!(value instanceof Float32Array)) return value;
  return { floats: deflateRawSync(value, { level: 1 }).toString("base64") };
}

function unpackTable(_: string, value: { floats?: string } | null): unknown {
  if (value?.floats === undefined) return value;
  return new Float32Array(new Uint8Array(inflateRawSync(Buffer.from(value.floats, "base64"))).buffer);
}

export const packLinkModel = (state: LinkModelState): Buffer => Buffer.from(JSON.stringify(state, packTable));

export const unpackLinkModel = (bytes: Buffer): LinkModelState => JSON.parse(bytes.toString(), unpackTable);

/** Writes a lane that holds just `records`, as one blob under a new key. */
export async function writeCheckpoint(
  platform: Platform,
  folder: string,
  lane: Lane,
  records: StoredRecord[],
): Promise<JournalPlace["checkpoint"]> {
  const checkpoint: Checkpoint = { ...lane.save(), by: lane.share.number, records, spill: lane.spill.save() };
  const blob = new BlobPacker(folder + newId());
  const packing = pack(checkpoint);
  const model = lane.model && blob.add(packLinkModel(lane.model.save()));
  const slices = { lane: blob.add(await packing), model };
  await blob.save(platform.blobs);
  return slices;
}
