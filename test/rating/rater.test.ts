import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sensesOf } from "../../shared/lexicon/senses.ts";
import { senseFilter, sensesIn } from "../../shared/rating/narrow.ts";
import { raterFor } from "../../shared/rating/rater.ts";
import { wordsOf } from "../../shared/text/words.ts";

const ELECTRIC = "battery%1:06:00::";
const ARTILLERY = "battery%1:14:02::";
const CELLS = "Each battery has an electrode at either pole.";
const GUNS = "The battery moved its gun and a missile launcher to the ridge.";

const rate = (query, text, settings = {}) => raterFor({ query, ...settings }).rate("", text);
const shows = (evidence) => expect.arrayContaining([expect.objectContaining(evidence)]);
const wantedIn = (query, senses = []) =>
  raterFor({ query, senses }).meanings.map(({ term, origin, wanted }) => ({
    term,
    origin,
    keys: [...wanted.keys()].map(({ key }) => key),
  }));

describe("the paper's examples", () => {
  test("an electric battery is shown by its parts, and the artillery is dropped", () => {
    expect(rate("battery", CELLS, { senses: [ELECTRIC] })).toMatchObject({
      relevant: true,
      evidence: shows({ phrase: "electrode", relation: "part meronym", sense: ELECTRIC, supports: true, offset: 20 }),
    });
    expect(rate("battery", GUNS, { senses: [ELECTRIC] })).toMatchObject({
      relevant: false,
      rejected: "other-sense",
      rating: 0,
      evidence: shows({ phrase: "missile", relation: "gloss", sense: ARTILLERY, supports: false }),
    });
    expect(rate("battery", GUNS, { senses: [ARTILLERY] }).relevant).toBe(true);
    expect(rate("battery", CELLS, { senses: [ARTILLERY] }).relevant).toBe(false);
  });

  test("a forest has trees as members", () => {
    expect(rate("forest", "Tall trees fill the forest.", { senses: ["forest%1:14:00::"] })).toMatchObject({
      relevant: true,
      evidence: shows({ phrase: "trees", relation: "member meronym" }),
    });
  });

  test("chalk is made of calcium carbonate", () => {
    expect(
      rate("chalk", "This chalk is nearly pure calcium carbonate.", { senses: ["chalk%1:27:00::"] }),
    ).toMatchObject({
      relevant: true,
      evidence: shows({ phrase: "calcium carbonate", relation: "substance meronym" }),
    });
  });

  test("a mountain chain is found by the Alaska Range, and is no bicycle's", () => {
    const alaska = rate("mountain chain", "We flew over the Alaska Range.");
    expect(alaska).toMatchObject({ relevant: true, evidence: shows({ phrase: "Alaska Range", relation: "instance" }) });
    const bicycle = rate("mountain chain", "Oil the bicycle chain and sprocket of your mountain bike.");
    expect(bicycle).toMatchObject({ relevant: false, evidence: shows({ phrase: "bicycle chain", supports: false }) });
    expect(bicycle.senseMatch).toBeLessThan(alaska.senseMatch);
  });

  test("a nature picture rates higher the nearer its words are", () => {
    const [adjacent, apart, far] = [
      "A nature picture hangs in the hall by the door",
      "A nature walk gave the picture in the hall there",
      "Nature is far from the hall that has the picture",
    ].map((text) => rate("nature picture", text));
    expect(adjacent.factors.nearness).toBe(1);
    expect(adjacent.rating).toBeGreaterThan(apart.rating);
    expect(apart.rating).toBeGreaterThan(far.rating);
  });
});

describe("filtering", () => {
  test.each([
    "The battery was replaced yesterday.",
    "Here is a page about a battery. Click here for more information.",
    "We talked about the battery on Tuesday and then went home for dinner.",
  ])("no evidence either way is not a rejection: %s", (text) => {
    expect(rate("battery", text, { senses: [ELECTRIC] }).relevant).toBe(true);
  });

  test("a page with no trace of the query is not relevant, nor one with only a hypernym", () => {
    expect(rate("battery", "Leek soup.", { senses: [ELECTRIC] })).toMatchObject({
      rejected: "absent",
      rating: 0,
      evidence: [],
    });
    expect(rate("ostrich", "A flightless bird.").relevant).toBe(false);
  });

  test("several senses may be wanted, and a literal term has none", () => {
    for (const text of [CELLS, GUNS]) {
      expect(rate("battery", text, { senses: [ELECTRIC, "1"] }).relevant).toBe(true);
      expect(rate("battery", text, { senses: ["literal"] }).relevant).toBe(true);
    }
    expect(rate("car", "An automobile.", { senses: ["literal"] }).relevant).toBe(false);
  });

  test("the query's own words never count against it", () => {
    expect(rate("battery", "A battery for your gun.", { senses: [ELECTRIC] }).relevant).toBe(false);
    expect(rate("gun battery", "A battery for your gun.", { senses: [ELECTRIC] }).relevant).toBe(true);
  });

  test("a word that WordNet lacks is matched as itself, and an irregular plural as its noun", () => {
    expect(rate("VLCC", "Two vlccs were sold.")).toMatchObject({ relevant: true, senseMatch: 1 });
    expect(rate("goose", "Geese fly south.").factors.relations).toBe(1);
    expect(rate("geese", "A goose flew south.").factors.relations).toBe(1);
  });

  test("a hyponym that usually means something else does not count", () => {
    expect(rate("bird", "A swift reply came by rail.").relevant).toBe(false);
  });

  test("the matches of a word's senses add up to 1, and every figure and quotation is sound", () => {
    const raters = sensesOf("battery").map(({ key }) => raterFor({ query: "battery", senses: [key] }));
    const word = fc.oneof(
      fc.constantFrom("battery", "guns", "électrode", "storage battery", "電池", "the", "\n"),
      fc.string(),
    );
    const text = fc.array(word, { maxLength: 30 }).map((words) => words.join(" "));
    fc.assert(
      fc.property(
        text,
        text.map((rest) => `${rest} battery`),
        (title, text) => {
          const ratings = raters.map((rater) => rater.rate(title, text));
          expect(ratings.reduce((sum, { senseMatch }) => sum + senseMatch, 0)).toBeCloseTo(1, 4);
          for (const { rating, evidence } of ratings) {
            expect(rating >= 0 && rating <= 1).toBe(true);
            for (const { where, offset, phrase } of evidence)
              expect({ title, text }[where].startsWith(phrase, offset)).toBe(true);
          }
        },
      ),
      { seed: 3, numRuns: 100 },
    );
  });
});

describe("rating", () => {
  test("each relation set adds one kind of word, worth less than the last", () => {
    const texts = ["A car.", "An automobile.", "A limousine.", "A motor vehicle."];
    const worths = (relations) =>
      texts.map((text) => rate("car", text, { relations, senses: ["1"] }).factors.relations);
    expect(["wba1", "wba2", "wba3", "wba4"].map((set) => worths(set).filter(Boolean).length)).toEqual([1, 2, 3, 4]);
    expect(worths("wba4")).toEqual(worths("wba4").sort((a, b) => b - a));
  });

  test("the weights mix the factors, whatever they add up to", () => {
    const { factors, rating } = rate("car", "A car and a car.", { weights: [0, 2, 0] });
    expect(rating).toBe(factors.frequency);
    expect(rating).toBeGreaterThan(rate("car", "A car and a dog.", { weights: [0, 2, 0] }).rating);
  });
});

describe("the senses of a query", () => {
  test("are inferred from its other terms, and left open without any", () => {
    expect(wantedIn("battery voltage electrode")[0]).toEqual({ term: "battery", origin: "inferred", keys: [ELECTRIC] });
    expect(rate("battery voltage", GUNS).relevant).toBe(false);
    expect(wantedIn("battery")[0].origin).toBe("any");
  });

  test("a known phrase is one term, unless a sense is chosen for a word in it", () => {
    const terms = (query, senses) => wantedIn(query, senses).map(({ term }) => term);
    expect(terms('the bank account of "Acme Marine"')).toEqual(["bank account", "Acme Marine"]);
    expect(terms("bank account", ["bank=2"])).toEqual(["bank", "account"]);
    expect(terms("can")).toEqual(["can"]);
  });

  test.each([
    ["battery", ["8"], /8 is not a sense of "battery"/],
    ["battery", ["crane%1:05:00::"], /not a sense of "battery"/],
    ["battery crane", ["2"], /"battery=2"/],
    ["battery crane", ["gun=2"], /"gun" is not any of the query's terms/],
    ["vlcc", ["1"], /can only be literal/],
    ["battery", ["literal", "2"], /not both/],
    ["?!", [], /has no word/],
  ])("%s with %j is refused", (query, senses, message) => {
    expect(() => raterFor({ query, senses })).toThrow(message);
  });
});

test("a search narrows texts to a sense, and learns which senses they use", () => {
  const texts = [CELLS, "The battery gives electricity at low voltage.", GUNS, "A new battery.", "Soup."].map(wordsOf);
  expect(texts.map(senseFilter("batteries", ["2"]))).toEqual([true, true, false, true, true]);
  expect(sensesIn("battery", texts)).toMatchObject([
    { key: ELECTRIC, texts: 2 },
    { key: ARTILLERY, texts: 1 },
  ]);
});
