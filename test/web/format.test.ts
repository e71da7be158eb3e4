import { expect, test } from "vitest";
import { formatPercent, tickLabels } from "../../web/ui/format.ts";

const inDigits = (labels: string[]) => labels.map((label) => label.replace(",", "."));

test("an axis has as many digits as tell its ticks apart", () => {
  expect(inDigits(tickLabels([1.081, 1.0815, 1.082]))).toEqual(["1.0810", "1.0815", "1.0820"]);
  expect(inDigits(tickLabels([0.0046, 0.0047]))).toEqual(["0.0046", "0.0047"]);
  expect(inDigits(tickLabels([0.1, 0.2, 0.1 + 0.2]))).toEqual(["0.1", "0.2", "0.3"]);
});

test("a chart's own format is used unless it would repeat a label", () => {
  expect(tickLabels([0.2, 0.4], formatPercent)).toEqual(["20%", "40%"]);
  expect(inDigits(tickLabels([0.201, 0.202], formatPercent))).toEqual(["0.201", "0.202"]);
});
