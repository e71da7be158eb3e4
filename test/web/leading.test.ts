import { expect, test } from "vitest";
import { Passage } from "../../shared/rating/passage.ts";
import { leadingOf } from "../../web/rate/leading.ts";

const passage = new Passage(
  "Cranes",
  "A crane lifted the girder. The morning was cold, and the street below had been closed since dawn. Then the hoist stopped.",
);

function shownOf(...words) {
  const placeOf = (word) => passage.words.findIndex(({ folded }) => folded === word);
  return leadingOf(words.map((word) => passage.quote(placeOf(word), 1))).map(({ phrase }) => phrase);
}

test("a rated page does not open with the same sentence twice", () => {
  expect(shownOf("lifted", "girder", "hoist")).toEqual(["lifted", "hoist"]);
  expect(shownOf("lifted", "girder")).toEqual(["lifted"]);
  expect(shownOf("crane", "cranes", "hoist")).toEqual(["crane", "Cranes"]);
  expect(shownOf()).toEqual([]);
});
