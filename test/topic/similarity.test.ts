import { expect, test } from "vitest";
import { wordsOf } from "../../shared/text/words.ts";
import { checkSenses } from "../../shared/topic/senses.ts";
import { matcherFor } from "../../shared/topic/similarity.ts";

const topic = (terms) => ({ defining: [], positive: [], negative: [], senses: {}, ...terms });
const measure = (terms, text, title = "") => matcherFor(topic(terms)).similarity(wordsOf(title), wordsOf(text));

const CELLS = "Each battery has an electrode at either pole.";
const GUNS = "The battery moved its gun and a missile launcher to the ridge.";
const OFF_TOPIC = { score: 0, defined: false };

test.each([[["battery%1:06:00::"]], [["2"]]])("a term in another sense than %j does not count", (battery) => {
  const terms = { defining: ["Batteries"], senses: { battery } };
  expect(measure(terms, CELLS).defined).toBe(true);
  expect(measure(terms, "Buy a battery.").defined).toBe(true);
  expect(measure(terms, GUNS)).toEqual(OFF_TOPIC);
});

test("a sense is inferred from the other terms, unless the term is literal or has several", () => {
  const terms = { defining: ["battery"], positive: ["voltage", "electricity"] };
  expect(measure(terms, GUNS)).toEqual(OFF_TOPIC);
  expect(measure({ ...terms, senses: { battery: ["literal"] } }, GUNS).defined).toBe(true);
  expect(measure({ ...terms, senses: { battery: ["1", "2"] } }, GUNS).defined).toBe(true);
});

test("a topic's own phrases never count against it", () => {
  const terms = { defining: ["battery"], positive: ["gun", "missile launcher"], senses: { battery: ["2"] } };
  expect(measure(terms, GUNS).defined).toBe(true);
});

test("hyponyms and synonyms count for a term, though less than the term", () => {
  const birds = { defining: ["birds"] };
  const ostrich = measure(birds, "The ostrich runs fast.", "Ostrich");
  expect(ostrich.score).toBeGreaterThan(0.5);
  expect(ostrich.score).toBeLessThan(measure(birds, "The bird runs fast.", "Bird").score);
  expect(measure({ defining: ["car"] }, "An automobile.").defined).toBe(true);
  expect(measure({ ...birds, senses: { birds: ["literal"] } }, "The ostrich runs fast.")).toEqual(OFF_TOPIC);
});

test("a negative term lowers the score, but not from inside a wanted phrase or through a wanted hyponym", () => {
  const score = (negative, text) => measure({ positive: ["shipping", "cargo box", "ostrich"], negative }, text).score;
  expect(score(["box"], "Shipping in a box.")).toBeLessThan(score([], "Shipping in a box."));
  expect(score(["box"], "A cargo box.")).toBe(score([], "A cargo box."));
  expect(score(["bird"], "An ostrich.")).toBe(score([], "An ostrich."));
  expect(score(["free shipping"], "Free shipping!")).toBe(0);
});

test("in a long list, a term is literal unless it is given senses", () => {
  const terms = { defining: ["bird"], positive: Array.from({ length: 30 }, (_, at) => `term${at}`) };
  expect(measure(terms, "An ostrich.")).toEqual(OFF_TOPIC);
  expect(measure({ ...terms, senses: { bird: ["1"] } }, "An ostrich.").score).toBeGreaterThan(0);
});

test("an acronym is found in the plural", () => {
  expect(measure({ defining: ["VLCC"] }, "Two VLCCs were sold.").defined).toBe(true);
});

test("a site search takes every page, less those with negative terms", () => {
  expect(measure({}, "Anything.").score).toBe(1);
  expect(measure({ negative: ["casino"] }, "Casino, casino!").score).toBeLessThan(0.2);
});

test("an explanation gives the same score, with the terms and their evidence", () => {
  const terms = { defining: ["battery"], positive: ["bird"], senses: { battery: ["2"] } };
  const text = `${GUNS} An ostrich watched.`;
  const explanation = matcherFor(topic(terms)).explain("", text);
  expect(explanation).toMatchObject(measure(terms, text));
  expect(explanation.terms).toMatchObject([
    {
      term: "battery",
      contradicted: true,
      evidence: expect.arrayContaining([expect.objectContaining({ phrase: "gun", supports: false })]),
    },
    { term: "bird", list: "positive", count: 1, evidence: [{ phrase: "ostrich", relation: "hyponym" }] },
  ]);
});

test("checking a topic says what each term was taken to mean, and refuses what it cannot place", () => {
  const terms = { defining: ["battery", "VLCC"], positive: ["voltage", "electrode"], senses: { voltage: ["1"] } };
  const checked = checkSenses(topic(terms));
  expect(checked.map(({ origin }) => origin)).toEqual(["inferred", "literal", "given", "only"]);
  expect(checked[0].senses.filter(({ wanted }) => wanted)).toMatchObject([{ key: "battery%1:06:00::", number: 2 }]);
  expect(() => checkSenses(topic({ ...terms, senses: { crane: ["1"] } }))).toThrow(
    /"crane" is not one of the topic's terms/,
  );
  expect(() => checkSenses(topic({ ...terms, senses: { battery: ["battery%9"] } }))).toThrow(
    /is not a sense of "battery"/,
  );
});
