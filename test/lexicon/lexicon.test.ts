import { expect, test } from "vitest";
import { idfOf } from "../../shared/lexicon/idf.ts";
import { irregularPlural } from "../../shared/lexicon/inflection.ts";
import { senseByKey, sensesOf } from "../../shared/lexicon/senses.ts";
import { HYPERNYMS, HYPONYMS, related, synsetOf } from "../../shared/lexicon/synset.ts";
import { wordsOf } from "../../shared/text/words.ts";

const wordsBy = (key, relations, depth = 1) =>
  [...related(senseByKey(key).synset, relations, depth)].flatMap(({ synset }) => synset.words);

test("a word's senses come commonest first, each with its synonyms and gloss", () => {
  const senses = sensesOf("Battery");
  expect(senses.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect(senses[1].key).toBe("battery%1:06:00::");
  expect(synsetOf(senses[1].synset)).toMatchObject({
    words: ["battery", "electric battery"],
    gloss: expect.stringMatching(/^a device that produces electricity; .* series$/),
  });
  expect(synsetOf(senses[2].synset).examples).toEqual(["took a battery of achievement tests"]);
});

test.each([
  ["batteries", "battery"],
  ["mice", "mouse"],
  ["banks", "bank"],
  ["Mountain  Chains", "mountain chain"],
  ["mountain-chain", "mountain chain"],
  ["attorneys general", "attorney general"],
  ["took off", "take off"],
  ["cafés", "cafe"],
  ["cliff", "cliff"],
  ["'hood", "'hood"],
  ["zyrian", "zyrian"],
])("%s is a form of %s", (form, lemma) => {
  expect(sensesOf(form)[0].lemma).toBe(lemma);
});

test.each(["vlcc", "", "battery%1", "constructor x", "電池", "zzzz"])("WordNet lacks %j", (phrase) => {
  expect(sensesOf(phrase)).toEqual([]);
  expect(senseByKey(phrase)).toBeUndefined();
});

test("the paper's meronyms and hyponyms are found", () => {
  expect(wordsBy("battery%1:06:00::", ["part meronym"])).toEqual(expect.arrayContaining(["electrode", "pole"]));
  expect(wordsBy("forest%1:14:00::", ["member meronym"])).toContain("tree");
  expect(wordsBy("chalk%1:27:00::", ["substance meronym"])).toContain("calcium carbonate");
  expect(wordsBy("mountain_chain%1:17:00::", HYPONYMS)).toContain("Alaska Range");
});

test("relations are followed as deep as asked", () => {
  expect(wordsBy("ostrich%1:05:00::", HYPERNYMS)).not.toContain("bird");
  expect(wordsBy("ostrich%1:05:00::", HYPERNYMS, 2)).toContain("bird");
  expect(wordsBy("city%1:15:00::", HYPONYMS).length).toBeGreaterThan(600);
});

test("an irregular plural is known by its noun", () => {
  expect(["field mouse", "fireman", "human", "cat"].map(irregularPlural)).toEqual([
    "field mice",
    "firemen",
    undefined,
    undefined,
  ]);
});

test("a rare word tells more than a common one", () => {
  const [the, used, electrode, vlcc] = wordsOf("the used electrode vlcc").map(idfOf);
  expect(the).toBe(0);
  expect(used).toBeLessThan(electrode);
  expect(electrode).toBeLessThan(vlcc);
});
