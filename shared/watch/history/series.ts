import type { Platform } from "../../ports/platform.ts";
import type { Cell } from "../../text/csv.ts";
import type { ShownValue } from "../compare/baseline.ts";
import { listVersions } from "./versions.ts";

export interface Series {
  names: string[];
  /** Oldest first. `values` follows `names`. */
  points: { version: number; at: number; values: ShownValue[] }[];
}

const NONE: ShownValue = { text: null, number: null };

/** Every value, or the one named, at each version of the page. */
export async function seriesOf(platform: Platform, watchId: string, only?: string): Promise<Series> {
  const versions = (await listVersions(platform, watchId)).filter(({ values }) => Object.keys(values).length > 0);
  const all = [...new Set(versions.flatMap(({ values }) => Object.keys(values)))];
  const names = all.filter((name) => only === undefined || name.toLowerCase() === only.toLowerCase());
  const points = versions.map(({ version, at, values }) => ({
    version,
    at,
    values: names.map((name) => values[name] ?? NONE),
  }));
  return { names, points };
}

/** A number where there is one, and else the text. */
export function seriesRows({ names, points }: Series): Cell[][] {
  const rows = points.map(({ at, values }) => [
    new Date(at).toISOString(),
    ...values.map((it) => it.number ?? it.text),
  ]);
  return [["time", ...names], ...rows];
}
