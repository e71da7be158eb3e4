import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { toCsv } from "../../shared/text/csv.ts";

test("commas, quotes and line breaks come back as they were", () => {
  const row = ["a,b", 'say "hi"', "two\nlines", "café"];
  expect(parse(toCsv([row]))).toEqual([row]);
});

test("a formula stays text, and a number stays a number", () => {
  expect(parse(toCsv([["=1+1", " @SUM(A1)", "-2+3", "x;=1", "-2.5", -3, null, true]]))).toEqual([
    ["'=1+1", "' @SUM(A1)", "'-2+3", "x;'=1", "-2.5", "-3", "", "true"],
  ]);
});
