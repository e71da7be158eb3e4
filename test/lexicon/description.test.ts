import { expect, test } from "vitest";
import { termsOfDescription, withDescribedTerms } from "../../shared/lexicon/description.ts";

test.for([
  ["Articles and tutorials on machine learning in Python", ["machine learning", "Python", "learning", "machine"]],
  ["Everything to do with volcanoes and plate tectonics", ["volcanoes", "plate tectonics"]],
  ["How databases cope:\nlocking, commit and rollback.", ["databases", "locking", "commit", "rollback"]],
  ["I'd like to follow birds of prey", ["birds of prey"]],
  ["C++ and Node.js", ["C++", "Node.js"]],
  ["Life on Mars", ["Life", "Mars"]],
  ["?!", []],
] as const)("the terms of %j are its noun phrases, then their nouns", ([description, positive]) => {
  expect(termsOfDescription(description)).toEqual({ positive, negative: [] });
});

test("what a description rules out counts against a page", () => {
  expect(termsOfDescription("The latest news about electric cars, but not toy cars. Also batteries.")).toEqual({
    positive: ["electric cars", "batteries"],
    negative: ["toy cars"],
  });
});

test("only a topic with no terms of its own takes them from its description", () => {
  const topic = { description: "Tankers and ferries", defining: [], positive: [], negative: ["ferry"] };
  expect(withDescribedTerms(topic)).toEqual({ ...topic, positive: ["Tankers"] });
  expect(withDescribedTerms({ ...topic, defining: ["VLCC"] }).positive).toEqual([]);
});
