import type { Platform } from "../ports/platform.ts";
import { MINUTE } from "../text/duration.ts";
import { type Combination, firstOfSize, nextCombination } from "./combinations.ts";
import { queryFor } from "./query.ts";
import { citedBy, searchWith, type WebResult } from "./search.ts";
import type { Chosen } from "./settings.ts";

/** A tenth of the daily allowance that the paper plans with, so that ten topics can share a free plan. */
export const QUERY_BUDGET = 100;
/** After this many queries of one size in a row find nothing new, the size is halved. */
const BARREN_RUN = 3;
const PAGES_PER_QUERY = 3;
const MAX_FAULTS = 3;
/** A limit that holds this often, though each wait was kept, is a refusal. */
const MAX_RATE_LIMITS = 5;
/** A provider that asks for a longer wait has run out of quota, which the user should hear of. */
const LONGEST_WAIT_MS = 15 * MINUTE;
/** Keeps the stored list within one item of the table. */
const MAX_FOUND_CHARACTERS = 300_000;

export interface SeedTerms {
  defining: string[];
  positive: string[];
  negative: string[];
}

/** A place in the sequence of queries. */
export interface Walk {
  /** Empty once every combination has been asked. */
  picks: Combination;
  page: number;
  barren: number;
  faults: number;
  queries: number;
  urls: string[];
}

export interface Seed extends WebResult {
  query: string;
}

export type Stride = { walk: Walk; seeds: Seed[]; retryAt?: number; error?: string };

function wantedTerms({ defining, positive }: SeedTerms): string[] {
  const terms = new Map<string, string>();
  for (const term of [...defining, ...positive])
    if (!terms.has(term.toLowerCase())) terms.set(term.toLowerCase(), term);
  return [...terms.values()];
}

export function startWalk(terms: SeedTerms): Walk {
  return { picks: firstOfSize(wantedTerms(terms).length), page: 0, barren: 0, faults: 0, queries: 0, urls: [] };
}

export function isOver({ picks, queries, urls }: Walk): boolean {
  return picks.length === 0 || queries >= QUERY_BUDGET || urls.join().length >= MAX_FOUND_CHARACTERS;
}

function moveOn(walk: Walk, terms: number, fruitful: boolean): Walk {
  const size = walk.picks.length;
  const barren = fruitful ? 0 : walk.barren + 1;
  const picks = barren >= BARREN_RUN && size > 1 ? firstOfSize(size >> 1) : nextCombination(walk.picks, terms);
  return { ...walk, picks, page: 0, barren: picks.length === size ? barren : 0 };
}

/** Asks the next query of a walk that is not over. */
export async function stride(platform: Platform, chosen: Chosen, terms: SeedTerms, walk: Walk): Promise<Stride> {
  const wanted = wantedTerms(terms);
  const picked = walk.picks.map((place) => wanted[place]!);
  const query = queryFor(chosen.provider, picked, terms.negative);
  if (!query) return { walk: moveOn(walk, wanted.length, false), seeds: [] };

  const reply = await searchWith(platform, chosen, query, walk.page);
  if (reply.kind !== "results") {
    const cause = reply.kind === "retry" ? reply.cause : undefined;
    const faults = walk.faults + (cause === "unasked" ? 0 : 1);
    const isLasting = faults >= (cause ? MAX_RATE_LIMITS : MAX_FAULTS);
    const passing = reply.kind === "retry" && !isLasting && reply.after < platform.now() + LONGEST_WAIT_MS;
    if (passing) return { walk: { ...walk, faults }, seeds: [], retryAt: reply.after };
    return { walk: { ...walk, faults: 0 }, seeds: [], error: reply.reason };
  }

  const known = new Set(walk.urls);
  const isNew = ({ url }: WebResult): boolean => !known.has(url) && Boolean(known.add(url));
  const found = reply.results.filter(isNew);
  let queries = walk.queries + 1;
  if (chosen.provider.citations && walk.page === 0 && found.length > 0 && queries < QUERY_BUDGET) {
    found.push(...(await citedBy(platform, chosen, found)).filter(isNew));
    queries++;
  }
  const asked = { ...walk, queries, faults: 0, urls: [...known] };
  const turnPage = reply.more && found.length > 0 && walk.page + 1 < PAGES_PER_QUERY;
  return {
    walk: turnPage ? { ...asked, page: walk.page + 1 } : moveOn(asked, wanted.length, found.length + walk.page > 0),
    seeds: found.map((result) => ({ ...result, query })),
  };
}
