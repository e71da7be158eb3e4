import { expect, test } from "vitest";
import { quoted } from "../../shared/import/draft.ts";
import { pathsOfJq } from "../../shared/import/jq.ts";
import { extractPattern, replacement, testPattern } from "../../shared/import/python-pattern.ts";
import { compilePattern } from "../../shared/watch/read/pattern.ts";
import { tokensOf } from "../../shared/watch/rules/tokens.ts";

test.each([
  [String.raw`(?P<price>\d+) USD`, "5 USD, 70 USD", ["5", "70"]],
  [String.raw`c\w+`, "un café", ["café"]],
  [String.raw`[\w.]+@`, "josé.m@example.org", ["josé.m@"]],
  [String.raw`(?<=v)\d{,2}(?= beta)`, "v12 beta, v3 final, 4 beta", ["12"]],
  ["(?x) a \\d++ # the number\n (?#none) b", "a12b", ["a12b"]],
  [String.raw`^\d|\d\Z`, "1\n2\n3", ["1", "3"]],
  ["(?mi)^A.$", "a1\nb2\nA3", ["a1", "A3"]],
])("Python's %s finds in %j what Python does", async (pattern, text, found) => {
  expect((await compilePattern(extractPattern(pattern))).extract(text)).toEqual(found);
});

test.each([
  [String.raw`(?P<day>\d+)/(\d+)`, String.raw`\2-\g<day> $1`, "3/4", "4-3 $1"],
  [String.raw`(?<=id=)(\d)\d*(?=;)`, String.raw`\1x`, "id=123; 45;", "id=1x; 45;"],
  [",", String.raw`\n`, "a,b", "a\nb"],
  [String.raw`\d`, String.raw`<\g<0>>`, "a1", "a<1>"],
])("re.sub(%j, %j) turns %j into %j", async (pattern, template, text, result) => {
  const filter = replacement(pattern, template);
  expect((await compilePattern(filter.replace)).replace(text, filter.with)).toBe(result);
});

test.each([String.raw`a\\d"b\"\'c\\`, testPattern(String.raw`\$\d+ "x"`, "i")])("a rule quotes %s whole", (text) => {
  expect(tokensOf(quoted(text)).map((token) => token.text)).toEqual([text, ""]);
});

test.each([
  [".items[].name", ["$.items[*].name"], true],
  ['.[0] | .["last price"], .a?', ['$[0]["last price"]', "$[0].a"], true],
  [
    '[.jobs[] | select(.city == "Oslo" and .pay > 5) | {title, at: .where.name}]',
    ['$.jobs[?@.city == "Oslo" && @.pay > 5].title', '$.jobs[?@.city == "Oslo" && @.pay > 5].where.name'],
    true,
  ],
  [".jobs | map(.id) | length", ["$.jobs[*].id"], false],
  ['first | "\\(.id): " + .name', ["$[0].id", "$[0].name"], true],
  ["env.HOME", ["$"], false],
])("jq's %s reads %j", (query, paths, isWhole) => expect(pathsOfJq(query)).toEqual({ paths, isWhole }));
