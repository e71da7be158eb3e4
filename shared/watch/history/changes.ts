import type { Platform } from "../../ports/platform.ts";
import type { Memory } from "../compare/comparison.ts";
import { type DifferencePart, differenceOf } from "../compare/difference.ts";
import { compareTexts, type DatedText } from "../compare/text-change.ts";
import { readBaseline, type Version } from "./versions.ts";

/** What a reply can hold. A longer text is shown by its excerpt. */
const MAX_TEXT = 1_000_000;

function watchedText({ text, values }: Memory): DatedText {
  const lines = Object.entries(values).map(([name, value]) => `${name}: ${value.text}`);
  return { text: [...lines, ...(text ? [text.text] : [])].join("\n"), at: text?.at ?? 0 };
}

/** All that was watched in a version, with its differences from an earlier one marked word by word. */
export async function wholeDifference(
  platform: Platform,
  watchId: string,
  version: Version,
  earlier?: Version,
): Promise<DifferencePart[]> {
  const after = await readBaseline(platform, watchId, version.parts?.baseline);
  const before = await readBaseline(platform, watchId, earlier ? earlier.parts?.baseline : version.parts?.previous);
  if (!after || (!before && version.difference.length > 0)) return version.difference;
  const [old, now] = [watchedText(before ?? after), watchedText(after)];
  return old.text.length + now.text.length > MAX_TEXT ? version.difference : differenceOf(compareTexts(old, now));
}
