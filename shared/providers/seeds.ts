import { createHash } from "node:crypto";
import { withDescribedTerms } from "../lexicon/description.ts";
import type { Platform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { DAY } from "../text/duration.ts";
import { chosenProvider } from "./settings.ts";
import { isOver, type SeedTerms, startWalk, stride, type Walk } from "./walk.ts";

export interface FoundSeeds {
  /** All that these terms have found so far, best first, so that a caller who died loses none. */
  urls: string[];
  /** Asking again now would find no more: the combinations or the day's budget ran out, or there is an `error`. */
  done: boolean;
  /** When to ask again, if the provider or the length of a turn cut this call short. */
  retryAt?: number;
  error?: string;
}

interface Stored {
  /** Of the terms and the provider. A change to either starts a new walk. */
  digest: string;
  renewsAt: number;
  walk: Walk;
}

const keyOf = (topicId: string): Key => ({ pk: "seeds", sk: topicId });

function resume(stored: Stored | undefined, fresh: Stored, now: number): Stored {
  if (stored?.digest !== fresh.digest) return fresh;
  if (now < stored.renewsAt) return stored;
  const renewed = { ...stored.walk, queries: 0 };
  return isOver(renewed) ? fresh : { ...fresh, walk: renewed };
}

/** Asks the provider until `wanted` more pages are found, going on from the topic's stored place and budget. */
export async function findSeeds(
  platform: Platform,
  topicId: string,
  topic: SeedTerms & { description?: string },
  wanted: number,
): Promise<FoundSeeds> {
  const { table, now, config, process } = platform;
  const { defining, positive, negative } = withDescribedTerms(topic);
  const terms = { defining, positive, negative };
  const chosen = await chosenProvider(platform);
  const digest = createHash("sha1")
    .update(JSON.stringify([terms, chosen.name, chosen.url]))
    .digest("base64");
  const fresh = { digest, renewsAt: now() + DAY, walk: startWalk(terms) };
  const state = resume(await readRecord<Stored>(table, keyOf(topicId)), fresh, now());
  const enough = state.walk.urls.length + wanted;
  const deadline = now() + config.turnMs / 2;
  while (!isOver(state.walk) && state.walk.urls.length < enough) {
    if (now() > deadline || process.stopping.aborted) return { urls: state.walk.urls, done: false, retryAt: now() };
    const { walk, retryAt, error } = await stride(platform, chosen, terms, state.walk);
    state.walk = walk;
    await writeRecord(table, keyOf(topicId), state);
    if (error) return { urls: walk.urls, done: true, error };
    if (retryAt !== undefined) return { urls: walk.urls, done: false, retryAt };
  }
  return { urls: state.walk.urls, done: isOver(state.walk) };
}

export function forgetSeeds({ table }: Platform, topicId: string): Promise<void> {
  return table.delete([keyOf(topicId)]);
}
