import { promisify } from "node:util";
import { constants, deflateRawSync, inflateRaw, inflateRawSync } from "node:zlib";
import type { Platform } from "../../ports/platform.ts";
import { decode, newId, sortable } from "../../ports/records.ts";
import type { Entry, Key } from "../../ports/table.ts";
import type { Baseline } from "../compare/baseline.ts";

/** A baseline or a copy of a page, compressed, under a key unique to the check that wrote it. */
export interface Part {
  version: number;
  key: string;
  chunks: number;
}

/** A part's bytes as they are stored. They stay so on the thread that serves, and only a step opens them. */
export type Packed = Uint8Array;

/** The sections of a watch's partition. A download is its version listed again, out of retention's reach. */
export type Section = "version" | "download" | "part";

const CHUNK_BYTES = 300 * 1024;

export const partitionOf = (watchId: string): string => `watch/${watchId}`;
export const sortKeyOf = (section: Section, version: number): string => `${section}/${sortable(version)}`;

export const chunkKeys = (watchId: string, { version, key, chunks }: Part): Key[] =>
  Array.from({ length: chunks }, (_, chunk) => ({
    pk: partitionOf(watchId),
    sk: `${sortKeyOf("part", version)}/${key}/${chunk}`,
  }));

export const pack = (bytes: Uint8Array): Packed => deflateRawSync(bytes, { level: constants.Z_BEST_SPEED });
export const unpack = (packed: Packed): Buffer => inflateRawSync(packed);

export function unpackBaseline(packed: Packed): Baseline {
  // Format 1 has another name for the locators.
  const { bearings, ...baseline } = decode<Baseline & { bearings?: Baseline["locators"] }>(unpack(packed));
  return bearings ? { ...baseline, locators: bearings } : baseline;
}

/** Parts lie in the table, where a small write is quicker and cheaper than a blob. */
export function newPart(watchId: string, version: number, packed: Packed): [Part, Entry[]] {
  const part = { version, key: newId(), chunks: Math.ceil(packed.length / CHUNK_BYTES) };
  const chunkOf = (key: Key, at: number): Entry => ({
    ...key,
    value: packed.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES),
  });
  return [part, chunkKeys(watchId, part).map(chunkOf)];
}

/** Undefined once retention has taken it. */
export async function readPart(
  { table }: Platform,
  watchId: string,
  part: Part | undefined,
): Promise<Packed | undefined> {
  const chunks = part && (await table.getMany(chunkKeys(watchId, part)));
  return chunks?.every(Boolean) ? Buffer.concat(chunks.map((chunk) => chunk!.value)) : undefined;
}

/** A part's own bytes, for a download. */
export async function openPart(
  platform: Platform,
  watchId: string,
  part: Part | undefined,
): Promise<Buffer | undefined> {
  const packed = await readPart(platform, watchId, part);
  return packed && promisify(inflateRaw)(packed);
}
