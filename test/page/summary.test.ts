import { expect, test } from "vitest";
import { summarise } from "../../shared/page/summary.ts";

test("a summary is the text's own sentences on its subject, in order", () => {
  const lead = "Tanker rates from the U.S. Gulf rose again, Dr. J. Smith said on Monday.";
  const detail = "Owners expect tanker rates in the Gulf to stay high until spring.";
  const asides = ["Our newsletter arrives every second Friday.", "Lunch was served beside a small lake afterwards."];
  const summary = summarise("Tanker rates rise", `By A. Writer\n${lead} ${asides[0]} ${asides[1]} ${detail}`);
  expect(summary.startsWith(lead) && summary.endsWith(detail)).toBe(true);
  expect(summary).not.toContain(asides[1]);
});

test("it is short whatever the text", () => {
  expect(summarise("", "")).toBe("");
  expect(summarise("Ports", "Rotterdam\nSingapore")).toBe("Rotterdam Singapore");
  expect(summarise("", "原油タンカーの運賃が上昇した。短い。")).toBe("原油タンカーの運賃が上昇した。");
  for (const unit of ["word ", "x", "A long sentence about crude oil tankers. "]) {
    expect(summarise("", unit.repeat(100_000)).length).toBeLessThanOrEqual(320);
  }
});
