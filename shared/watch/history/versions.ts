import { promisify } from "node:util";
import { constants, deflateRaw, inflateRawSync } from "node:zlib";
import type { Health } from "../../monitor/health.ts";
import type { Platform } from "../../ports/platform.ts";
import { decode, entryOf, listRecords, newId, readRecord, sortable } from "../../ports/records.ts";
import type { Entry, Key } from "../../ports/table.ts";
import { Refusal } from "../../text/refusal.ts";
import type { Report } from "../check/evaluation.ts";
import type { ShownValue } from "../check/state.ts";
import type { Memory } from "../compare/comparison.ts";

/** A baseline or a copy of a page, compressed, under a key unique to the check that wrote it. */
export interface Part {
  version: number;
  key: string;
  chunks: number;
}

/** An entry of a watch's history: a version of the page, or something that happened to the watch. */
export interface Version extends Report {
  version: number;
  at: number;
  state: Health;
  /** Why the state is not ok. */
  reason?: string;
  values: Record<string, ShownValue>;
  /** Absent where no page was kept. */
  page?: { type: string; size: number };
  parts?: { page: Part; baseline: Part; previous?: Part };
}

/** The sections of a watch's partition. A download is its version listed again, out of retention's reach. */
export type Section = "version" | "download" | "part";

const CHUNK_BYTES = 300 * 1024;

export const partitionOf = (watchId: string): string => `watch/${watchId}`;
export const sortKeyOf = (section: Section, version: number): string => `${section}/${sortable(version)}`;
const keyOf = (watchId: string, section: Section, version: number): Key => ({
  pk: partitionOf(watchId),
  sk: sortKeyOf(section, version),
});

export const chunkKeys = (watchId: string, { version, key, chunks }: Part): Key[] =>
  Array.from({ length: chunks }, (_, chunk) => ({
    pk: partitionOf(watchId),
    sk: `${sortKeyOf("part", version)}/${key}/${chunk}`,
  }));

/** Parts lie in the table, where a small write is quicker and cheaper than a blob. */
export async function packPart(watchId: string, version: number, bytes: Uint8Array): Promise<[Part, Entry[]]> {
  const packed = await promisify(deflateRaw)(bytes, { level: constants.Z_BEST_SPEED });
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
): Promise<Buffer | undefined> {
  const chunks = part && (await table.getMany(chunkKeys(watchId, part)));
  return chunks?.every(Boolean) ? inflateRawSync(Buffer.concat(chunks.map((chunk) => chunk!.value))) : undefined;
}

export async function readBaseline(
  platform: Platform,
  watchId: string,
  part: Part | undefined,
): Promise<Memory | undefined> {
  const bytes = await readPart(platform, watchId, part);
  return bytes && decode<Memory>(bytes);
}

export function versionEntries(watchId: string, version: Version): Entry[] {
  const sections: Section[] = version.downloaded ? ["version", "download"] : ["version"];
  return sections.map((section) => entryOf(keyOf(watchId, section, version.version), version));
}

export async function getVersion({ table }: Platform, watchId: string, number: number): Promise<Version> {
  const version =
    (await readRecord<Version>(table, keyOf(watchId, "version", number))) ??
    (await readRecord<Version>(table, keyOf(watchId, "download", number)));
  if (!version) throw new Refusal(`The watch has no version ${number}. It may be past the retention.`, "not-found");
  return version;
}

export interface VersionRange {
  section?: "version" | "download";
  /** Version numbers, from `from` up to but excluding `before`. */
  from?: number;
  before?: number;
  limit?: number;
  descending?: boolean;
}

export function listVersions(
  { table }: Platform,
  watchId: string,
  { section = "version", from = 0, before = 10 ** 13, ...order }: VersionRange = {},
): Promise<Version[]> {
  const range = { from: sortKeyOf(section, from), before: sortKeyOf(section, before), ...order };
  return listRecords<Version>(table, partitionOf(watchId), range);
}
