import { onTestFinished } from "vitest";
import { SAMPLE } from "../../shared/crawl/lane/training.ts";
import { WORKING_SET } from "../../shared/crawl/lane/working-set.ts";

/** Until the test ends, a lane holds only a handful of records, so that a small site is spilled many times over. */
export function useTinyWorkingSet(sample = { atRandom: 1, byTerms: 1 }) {
  const before = [{ ...WORKING_SET }, { ...SAMPLE }];
  Object.assign(WORKING_SET, { links: 2, recalled: 2, chunk: 2, tail: 0, full: 3 });
  Object.assign(SAMPLE, sample);
  onTestFinished(() => void [WORKING_SET, SAMPLE].map((limits, at) => Object.assign(limits, before[at])));
}
