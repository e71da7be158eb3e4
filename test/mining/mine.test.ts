import { expect, test } from "vitest";
import { corpusOf } from "../../shared/mining/corpus.ts";
import { mineTerms } from "../../shared/mining/mine.ts";
import { ANYTHING, PARCELS, SHIPS } from "./pages.ts";

const mine = (samples, limit = 100) => mineTerms({ relevant: SHIPS, irrelevant: [], control: [], ...samples }, limit);
const listed = (proposals, list) => proposals.filter((each) => each.list === list).map(({ term }) => term);

test("terms that only relevant pages use define the topic, and those of irrelevant pages count against it", () => {
  const proposals = mine({ irrelevant: PARCELS });

  expect(proposals[0]).toMatchObject({
    term: "VLCC",
    list: "defining",
    reason: "in 4 of 4 relevant, 0 of 3 irrelevant",
    counts: { relevant: { holding: 4, of: 4 }, irrelevant: { holding: 0, of: 3 } },
  });
  expect(listed(proposals, "positive")).toEqual(expect.arrayContaining(["freight", "crude oil"]));
  expect(listed(proposals, "negative").map((term) => term.toLowerCase())).toEqual(
    expect.arrayContaining(["fedex", "postage", "packing"]),
  );
});

test("a word that the control pages use as much is proposed for neither side", () => {
  const terms = (samples) => mine(samples).map(({ term }) => term);

  expect(terms({ irrelevant: PARCELS })).toEqual(expect.arrayContaining(["port"]));
  expect(terms({ irrelevant: PARCELS, control: ANYTHING })).not.toContain("port");
});

test("with nothing to contrast, no term is called defining; and one page is enough", () => {
  expect(new Set(mine({}).map(({ list }) => list))).toEqual(new Set(["positive"]));
  expect(mine({ relevant: SHIPS.slice(0, 1) })[0].term).toBe("VLCC");
});

test("the limit counts all three lists", () => {
  expect(mine({ irrelevant: PARCELS }, 7)).toHaveLength(7);
});

test("a phrase may hold a stop word but does not end on one, or cross punctuation", () => {
  const spellings = corpusOf(["Birds of prey. Owls hunt, 42 mice"], 1).candidates.map(({ spelling }) => spelling);

  expect(spellings.sort()).toEqual(["Birds", "Birds of prey", "Owls", "Owls hunt", "hunt", "mice", "prey"]);
});
