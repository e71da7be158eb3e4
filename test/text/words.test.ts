import fc from "fast-check";
import { expect, test } from "vitest";
import { findWords } from "../../shared/text/terms.ts";
import { REMEMBERED_WORDS, termsOf, wordsOf } from "../../shared/text/words.ts";

test("words are folded and stemmed, whatever their length or script", () => {
  expect(termsOf("Ships, CAFÉS & naïve co\u00adoperation: C++ a+b x2 東京 internationalisations")).toEqual(
    "ship cafe naiv cooper c++ a b x2 東 京 internationalis".split(" "),
  );
});

test("a word keeps its spelling, also after more words than are remembered", () => {
  const spellings = Array.from(
    { length: REMEMBERED_WORDS + 1000 },
    (_, at) => `${at}${"0".repeat(at % 13)}x${at % 13}`,
  );
  const text = spellings.join(" ");
  expect(
    wordsOf(text)
      .map(({ folded }) => folded)
      .join(" ") === text,
  ).toBe(true);
});

test("looking for some terms finds just the words that a whole scan does", () => {
  const text = fc.array(fc.constantFrom(..."ab Ab É e 1 + # 東 ying s d ility y ational".split(" "), " ", " "), {
    size: "medium",
  });
  const property = fc.property(text, (pieces) => {
    const all = termsOf(pieces.join(""));
    const some = new Set(all.filter((_, at) => at % 3 === 0));
    const found: string[] = [];
    findWords(pieces.join(""), some, ({ term }) => found.push(term));
    expect(found).toEqual(all.filter((term) => some.has(term)));
  });
  fc.assert(property, { seed: 1 });
});
