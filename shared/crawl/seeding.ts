import { findSeeds } from "../providers/seeds.ts";
import { normaliseUrl } from "../text/url.ts";
import type { Shift } from "./shift.ts";

/** Asked for at a time. More are asked for when their branches have all ended, as in the paper. */
const SEEDS_WANTED = 10;

function plant({ lane, harvest }: Shift, urls: string[], firstNumber: number): void {
  urls.forEach((given, i) => {
    const url = normaliseUrl(given);
    if (!url || lane.known.get(url)?.depth === 0) return;
    harvest.found({
      kind: "found",
      urls: [url],
      role: "page",
      score: 1,
      offTopicRun: 0,
      depth: 0,
      seed: firstNumber + i,
    });
  });
}

export function plantGivenSeeds(shift: Shift): void {
  plant(shift, shift.topic.seeds, 0);
}

/** Asks the search provider for more seeds. Says when to ask again if it may have more, and otherwise why it gave none. */
export async function plantFoundSeeds(shift: Shift): Promise<{ againAt?: number; seedless?: string }> {
  const { platform, topic, lane } = shift;
  const { urls, done, retryAt, error } = await findSeeds(platform, topic.id, topic, SEEDS_WANTED);
  plant(shift, urls, lane.known.size);
  if (urls.length > 0 || (!done && !error) || retryAt)
    return { againAt: urls.length > 0 ? platform.now() : (retryAt ?? platform.now()) };
  return lane.known.size > 0
    ? {}
    : { seedless: error ?? "The search provider found no page for the terms. Add seeds, or use commoner terms." };
}
