import type { Platform, Step } from "../../ports/platform.ts";
import { type Baseline, type ShownValue, shownValues } from "../compare/baseline.ts";
import { type Packed, type Part, readPart, unpackBaseline } from "./parts.ts";

type ShownValues = Record<string, ShownValue>;

const PREVIEW_VALUES = 3;
const PREVIEW_LENGTH = 40;

/** The first few values, shortened. */
export const previewOf = (baseline: Baseline): ShownValues =>
  Object.fromEntries(Object.entries(shownValues(baseline, PREVIEW_LENGTH)).slice(0, PREVIEW_VALUES));

export const valuesStep: Step<{ baseline: Packed; length?: number }, ShownValues> = {
  name: "watch.values",
  run: ({ baseline, length }) => shownValues(unpackBaseline(baseline), length),
};

/** A watch's last good values. Its baseline is opened only if the preview may have left something out. */
export async function currentValues(
  platform: Platform,
  watchId: string,
  { preview = {}, baseline }: { preview?: ShownValues; baseline?: Part },
  length?: number,
): Promise<ShownValues> {
  const shown = Object.values(preview);
  if (shown.length < PREVIEW_VALUES && !shown.some(({ text }) => text?.endsWith("…"))) return preview;
  const packed = await readPart(platform, watchId, baseline);
  return packed ? platform.compute(valuesStep, { baseline: packed, length }) : {};
}
