import type { Platform, Step } from "../../ports/platform.ts";
import type { Baseline } from "../compare/baseline.ts";
import { type DifferencePart, differenceOf } from "../compare/difference.ts";
import { matchLines, type Snapshot } from "../compare/match.ts";
import { listingOf } from "../items/item.ts";
import { type Packed, readPart, unpackBaseline } from "./parts.ts";
import type { Version } from "./versions.ts";

/** What a reply can hold. A longer text is shown by its excerpt. */
const MAX_TEXT = 1_000_000;

function watchedTexts({ items, text = { text: listingOf(items?.list ?? []), at: 0 }, values }: Baseline): Snapshot[] {
  const lines = Object.entries(values).map(([name, value]) => `${name}: ${value.text}`);
  return [{ text: lines.join("\n"), at: 0 }, text];
}

export const differenceStep: Step<[Packed, Packed], DifferencePart[] | undefined> = {
  name: "watch.difference",
  run(baselines) {
    const [old, now] = baselines.map((packed) => watchedTexts(unpackBaseline(packed))) as [Snapshot[], Snapshot[]];
    if ([...old, ...now].reduce((sum, { text }) => sum + text.length, 0) > MAX_TEXT) return undefined;
    return differenceOf(old.map((text, at) => matchLines(text, now[at]!)));
  },
};

/** All that was watched in a version, with its differences from an earlier one marked word by word. */
export async function wholeDifference(
  platform: Platform,
  watchId: string,
  version: Version,
  earlier?: Version,
): Promise<DifferencePart[]> {
  const after = await readPart(platform, watchId, version.parts?.baseline);
  const before = await readPart(platform, watchId, earlier ? earlier.parts?.baseline : version.parts?.previous);
  if (!after || (!before && version.difference.length > 0)) return version.difference;
  return (await platform.compute(differenceStep, [before ?? after, after])) ?? version.difference;
}
