import type { Health } from "../../monitor/health.ts";
import type { Platform } from "../../ports/platform.ts";
import { entryOf, listRecords, readRecord } from "../../ports/records.ts";
import type { Entry, Key } from "../../ports/table.ts";
import { Refusal } from "../../text/refusal.ts";
import type { ShownValue } from "../compare/baseline.ts";
import { type Part, partitionOf, type Section, sortKeyOf } from "./parts.ts";
import type { Report } from "./report.ts";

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
  /** A screenshot is a JPEG, and so is not compressed again. */
  parts?: { page: Part; baseline: Part; previous?: Part; screenshot?: Part };
}

const keyOf = (watchId: string, section: Section, version: number): Key => ({
  pk: partitionOf(watchId),
  sk: sortKeyOf(section, version),
});

export function versionEntries(watchId: string, version: Version): Entry[] {
  const sections: Section[] = version.downloaded ? ["version", "download"] : ["version"];
  return sections.map((section) => entryOf(keyOf(watchId, section, version.version), version));
}

export const findVersion = ({ table }: Platform, watchId: string, number: number): Promise<Version | undefined> =>
  readRecord(table, keyOf(watchId, "version", number));

export async function getVersion(platform: Platform, watchId: string, number: number): Promise<Version> {
  const version =
    (await findVersion(platform, watchId, number)) ??
    (await readRecord<Version>(platform.table, keyOf(watchId, "download", number)));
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
