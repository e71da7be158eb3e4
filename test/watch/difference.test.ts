import fc from "fast-check";
import { expect, test } from "vitest";
import { differenceOf } from "../../shared/watch/compare/difference.ts";
import { compareTexts } from "../../shared/watch/compare/text-change.ts";

const dated = (lines: string[]) => ({ text: lines.join("\n"), at: 0 });
const pages = fc.array(fc.constantFrom("one", "two words", "two more words", "3", "four"), { maxLength: 8 });

test("a change is exactly the lines that went and came, and its difference spells the new text", () => {
  const property = fc.property(pages, pages, (before, after) => {
    const change = compareTexts(dated(before), dated(after));
    const kept = (lines: string[], left: number[]) => lines.filter((_, at) => !left.includes(at)).sort();
    expect(kept(before, change.removed)).toEqual(kept(after, change.added));
    expect(change.added.filter((at) => change.removed.some((old) => before[old] === after[at]))).toEqual([]);
    const spelled = differenceOf(change).flatMap(({ kind, text }) => (kind === "removed" ? [] : text));
    expect(spelled.join("").trim()).toBe(after.join("\n"));
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test("whatever a first fetch shows, it is no change if the second shows the old text", () => {
  const property = fc.property(pages, pages, (old, blip) => {
    expect(compareTexts(dated(old), dated(blip), dated(old))).toMatchObject({
      added: [],
      removed: [],
      reordered: false,
    });
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});

test.each([
  ["Updated an hour ago", "Updated yesterday", 0],
  ["vor 2 Tagen", "vor 3 Wochen", 0],
  ["5m ago", "just now", 0],
  ["Ships in 2 days", "Ships in 3 days", 1],
  ["Doors open 19:05:00", "Doors open 20:05:00", 1],
  ["Release 9f3a9c27be", "Release 1c3a9c27be", 1],
])("%j becoming %j adds %i lines", (before, after, added) => {
  expect(compareTexts(dated([before]), dated([after])).added).toHaveLength(added);
});

test.each([
  ["Made in 1.204 s", "Made in 0.913 s", "Made in 0.877 s"],
  ["Key: qz9Lw", "Key: a+b/c1==", "Key: d+e/f2=="],
])("%j is no change if two fetches give %j and %j", (...fetches) => {
  const [old, first, second] = fetches.map((line) => dated([line]));
  expect(compareTexts(old, first, second)).toMatchObject({ added: [], removed: [] });
});
