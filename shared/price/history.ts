import { withoutLogin, withoutLoginsIn } from "../fetch/login.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, deleteRange, listRecords, scanItems, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { hashText } from "../text/hash.ts";
import type { Point } from "./check/state.ts";

/** One shop's changes of price and stock, oldest first. */
export interface Series {
  url: string;
  points: Point[];
}

export const MAX_POINTS = 500;

const partitionOf = (name: string): string => `price/history/${name}`;

/** Safe to repeat. */
export async function addPoints({ table }: Platform, name: string, { url, points }: Series): Promise<void> {
  await updateRecord<Series>(table, { pk: partitionOf(name), sk: String(hashText(url)) }, (series) => {
    const byTime = new Map([...(series?.points ?? []), ...points].map((point) => [point.at, point]));
    return { url, points: [...byTime.values()].sort((a, b) => a.at - b.at).slice(-MAX_POINTS) };
  });
}

export async function readHistory({ table }: Platform, name: string, urls: string[]): Promise<Series[]> {
  const kept = await listRecords<Series>(table, partitionOf(name));
  return urls.flatMap((url) => kept.find((series) => series.url === url) ?? []);
}

/** Format 1 kept a shop's password in its address, and so in the key of its series. */
export async function upgradeHistory(platform: Platform, name: string): Promise<void> {
  for await (const { pk, sk, value } of scanItems(platform.table, partitionOf(name))) {
    const series = decode<Series>(value);
    if (withoutLogin(series.url) === series.url) continue;
    await addPoints(platform, name, withoutLoginsIn(series));
    await platform.table.delete([{ pk, sk }]);
  }
}

export const deleteHistory = ({ table }: Platform, name: string): Promise<void> =>
  deleteRange(table, partitionOf(name));

/** Frees the series of shops that are no longer watched. */
export async function pruneHistory({ table }: Platform, name: string, urls: string[], before: number): Promise<void> {
  const gone: Key[] = [];
  for await (const { pk, sk, value } of scanItems(table, partitionOf(name))) {
    const { url, points } = decode<Series>(value);
    if (!urls.includes(url) && (points.at(-1)?.at ?? 0) < before) gone.push({ pk, sk });
  }
  await table.delete(gone);
}
