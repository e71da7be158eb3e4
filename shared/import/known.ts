import { pageKey } from "../monitor/names.ts";
import type { Platform } from "../ports/platform.ts";
import { listPriceWatches, watchOf } from "../price/store.ts";
import type { Watch } from "../watch/definition.ts";
import { purposeOf } from "../watch/from-urls.ts";
import { readLogin } from "../watch/login.ts";
import { questionOf, secretsOf } from "../watch/secrets.ts";
import { allWatches } from "../watch/store.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import type { Candidate } from "./fit.ts";

/** A watch or price watch that is already there. */
export interface Known {
  kind: "watch" | "price";
  name: string;
  /** What a candidate may be recognised by, the surest first. */
  keys: string[];
}

const AT_ONCE = 32;

const stemOf = (name: string): string => name.replace(/(-\d+)+$/, "");

function keysOf(candidate: Candidate): string[] {
  if (candidate.kind === "skipped") return [];
  const page = pageKey(candidate.url);
  if (candidate.kind === "price") return [`price ${page}`];
  const { name, definition } = candidate;
  return [purposeOf(definition) + questionOf(definition, secretsOf(definition)), `${stemOf(name)} ${page}`];
}

async function knownWatch(platform: Platform, watch: Watch): Promise<Known> {
  const { name, url, revision, body, steps } = watch;
  const login = body || steps ? await readLogin(platform, watch) : {};
  // One that was edited since it was imported, or restored without its secrets, is still known by its name and address.
  const byName = revision > 1 || !login ? [`${stemOf(name)} ${pageKey(url)}`] : [];
  return { kind: "watch", name, keys: [purposeOf(watch) + questionOf(watch, login ?? {}), ...byName] };
}

export async function listKnown(platform: Platform): Promise<Known[]> {
  const [watches, prices] = await Promise.all([allWatches(platform), listPriceWatches(platform)]);
  return [
    ...(await mapConcurrently(watches, AT_ONCE, (watch) => knownWatch(platform, watch))),
    ...prices
      .map(watchOf)
      .map(({ name, urls }): Known => ({ kind: "price", name, keys: urls.map(({ url }) => `price ${pageKey(url)}`) })),
  ];
}

/** The one that stands for each candidate, if any. None stands for two, since a file may watch a page twice. */
export function matchKnown(candidates: Candidate[], known: Known[]): (Known | undefined)[] {
  const byKey = new Map<string, Known[]>();
  for (const one of known) for (const key of one.keys) byKey.get(key)?.push(one) ?? byKey.set(key, [one]);
  const keys = candidates.map(keysOf);
  const matches = new Array<Known | undefined>(candidates.length);
  const taken = new Set<Known>();
  for (const rank of [0, 1]) {
    for (const [at, { name }] of candidates.entries()) {
      const free = matches[at] ? [] : (byKey.get(keys[at]![rank]!)?.filter((one) => !taken.has(one)) ?? []);
      const match = free.find((one) => one.name === name) ?? free[0];
      if (!match) continue;
      matches[at] = match;
      taken.add(match);
    }
  }
  return matches;
}
