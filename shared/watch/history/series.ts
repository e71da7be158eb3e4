import type { Platform } from "../../ports/platform.ts";
import type { Cell } from "../../text/csv.ts";
import type { Baseline, ShownValue } from "../compare/baseline.ts";
import { listVersions, type Version } from "./versions.ts";

export interface Series {
  names: string[];
  /** Oldest first. `values` follows `names`. */
  points: { version: number; at: number; values: ShownValue[] }[];
}

const NONE: ShownValue = { text: null, number: null };

/** The values that are found as another was before an edit, by that one's name. `sources` say how each is found. */
export function renamedValues(before: Baseline["sources"], after: Baseline["sources"]): Version["renamed"] {
  const moved = (from: typeof before, to: typeof before): string[] =>
    Object.keys(from).filter((name) => from[name] !== to[name]);
  const newNames = moved(after, before);
  const pairs = moved(before, after).flatMap((old) => {
    const at = newNames.findIndex((name) => after[name] === before[old]);
    return at < 0 ? [] : [[old, newNames.splice(at, 1)[0]]];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** Each version with its values under the names that they have now. */
function underLatestNames(versions: Version[]): Version[] {
  let latest = new Map<string, string>();
  const named = versions.toReversed().map((version) => {
    const taken = new Set(latest.values());
    const kept = Object.entries(version.values).filter(([name]) => latest.has(name) || !taken.has(name));
    const values = Object.fromEntries(kept.map(([name, value]) => [latest.get(name) ?? name, value]));
    const renamed = Object.entries(version.renamed ?? {});
    const others = [...latest].filter(([name]) => !renamed.some(([, to]) => to === name));
    latest = new Map([...others, ...renamed.map(([from, to]) => [from, latest.get(to) ?? to] as const)]);
    return { ...version, values };
  });
  return named.reverse();
}

/** Every value, or the one named, at each version of the page. */
export async function seriesOf(platform: Platform, watchId: string, only?: string): Promise<Series> {
  const versions = underLatestNames(await listVersions(platform, watchId)).filter(
    ({ values }) => Object.keys(values).length > 0,
  );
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
