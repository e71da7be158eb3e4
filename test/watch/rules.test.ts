import fc from "fast-check";
import { expect, test } from "vitest";
import { readValue } from "../../shared/watch/read/value.ts";
import { evaluateRule, type Facts } from "../../shared/watch/rules/evaluate.ts";
import { parseRule } from "../../shared/watch/rules/parse.ts";
import { Mistake } from "../../shared/watch/rules/tokens.ts";
import { quotes, watching } from "./support.ts";

const NAMES = ["1", "price", "status", "fuel-oil 380", "gone"];
const FACTS: Facts = {
  values: {
    1: readValue("0.3"),
    price: readValue("$1,100"),
    status: readValue("In Stock"),
    "fuel-oil 380": readValue("5"),
  },
  old: { 1: readValue("0.2"), price: readValue("$1,000"), status: readValue("Sold out") },
  oldNumbers: { 1: "0.2", price: "1000" },
  marks: { price: "880" },
  changed: ["1", "price", "status"],
  modified: true,
  reordered: false,
  text: "Tickets on sale\nDoors at 7",
  added: "Tickets on sale",
  removed: "",
};
const run = (rule: string) => evaluateRule(parseRule(rule, NAMES), FACTS);

test.each([
  ["new(1) - old(1) >= 0.1", true],
  ["0.3 - 0.2 ≥ 0.1 AND 1 + 2 * 3 = 7", true],
  ["-change(Price) / 4 == -25", true],
  ["abs(percent(price)) > 10", false],
  ["percent(price) >= 10% && drift(price) == 220 && percent(drift(price)) == 25", true],
  ["crosses(price, 1050) and not crosses(new(price), 900)", true],
  ['status == "in stock" and old(status) contains “SOLD”', true],
  ['contains(added, "tickets") and contains("doors") and not removed()', true],
  ["modified(status) and !modified(fuel-oil 380) and new('fuel-oil 380') ≠ 6", true],
  ["old(fuel-oil 380) < 9 or old(fuel-oil 380) >= 9 or old(fuel-oil 380) != new(1)", false],
  ["not (old(fuel-oil 380) > 9)", true],
  ["not (gone > 1)", false],
  ["gone > 1 or price > 1", true],
  ["0 / 0 < 1", false],
])("%s is %s", (condition, fired) => {
  expect(run(`if (${condition}) notify()`).fired).toBe(fired);
});

test("a message holds values as the page shows them, and the results of expressions", () => {
  const rule =
    'if modified() then download(); notify("{{{status}}} {1}: {old(price)} to {price}, {percent(price) / 3}% \\"up\\"")';
  expect(run(rule).message).toBe('{In Stock} 0.3: $1,000 to $1,100, 3.33% "up"');
});

test.each([
  ["if (new(3) > 2) notify()", "3) >", /no group "3"/],
  ["if (prise > 2) notify()", "prise", /no value "prise"; it has 1, price/],
  ["if (price > ) notify()", ") notify", /expected a number/],
  ["if (price > 2 notify()", "notify", /expected "\)"/],
  ["if (price) notify()", "(price", /expected a condition/],
  ['if (price > "cheap") notify()', '"cheap', /expected a number/],
  ["if (price > 1,000) notify()", "1,000", /no separators/],
  ["if (drift(price) > 5%) notify()", "%", /percent\(drift/],
  ["if (process.exit()) notify()", "process", /no value/],
  ["if (eval(1)) notify()", "eval", /no function/],
  ["if (modified()) mail()", "mail", /notify\(\) or download\(\)/],
  ['if (modified()) notify("{cost}")', "cost", /no value/],
  ['if (modified()) notify("open)', '"open', /never closed/],
])("%s is refused at %s", (rule, place, message) => {
  expect(() => parseRule(rule, NAMES)).toThrow(
    expect.objectContaining({ offset: rule.indexOf(place), message: expect.stringMatching(message) }),
  );
});

test("any text is a rule that can be run, or a mistake with a place inside it", () => {
  const pieces = `( ) ( ) , ; : - * / > == ≥ % not and or contains if then new( old( abs( percent( drift( crosses( added modified( price gone 1 2.5 "a" "{ }" { } " \\ notify( download()`;
  const soup = fc.array(
    fc.oneof(
      { weight: 20, arbitrary: fc.constantFrom(...pieces.split(" ")) },
      fc.string({ unit: "binary", maxLength: 2 }),
    ),
    { maxLength: 9 },
  );
  const frames = fc.constantFrom(
    ["", ""],
    ["if ", " notify()"],
    ["if (price ", ") notify()"],
    ['if modified() notify("{', '}")'],
  );
  let sound = 0;
  const attempt = (rule: string) => {
    try {
      expect(run(rule).fired).toBeTypeOf("boolean");
      sound++;
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      expect(error.offset).toBeLessThanOrEqual(rule.length);
    }
  };
  fc.assert(
    fc.property(frames, soup, ([start, end], middle) => attempt(start + middle.join(" ") + end)),
    { seed: 6, numRuns: 5000 },
  );
  expect(sound).toBeGreaterThan(20);
  for (const opener of ["(", "-", "not ", "abs(", "new("]) attempt(`if ${opener.repeat(5000)}`);
});

test("whole-number arithmetic agrees with BigInt, however it is bracketed", () => {
  const { sum } = fc.letrec<{ sum: [string, bigint, number] }>((tie) => ({
    sum: fc.oneof(
      { maxDepth: 3 },
      fc.nat(99).map((number): [string, bigint, number] => [String(number), BigInt(number), 3]),
      fc
        .tuple(tie("sum"), fc.constantFrom("+", "-", "*"), tie("sum"))
        .map(([left, sign, right]): [string, bigint, number] => {
          const level = sign === "*" ? 2 : 1;
          const text = `${left[2] < level ? `(${left[0]})` : left[0]} ${sign} ${right[2] <= level ? `(${right[0]})` : right[0]}`;
          return [text, { "+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1] }[sign], level];
        }),
    ),
  }));
  fc.assert(
    fc.property(sum, ([text, value]) => run(`if (${text} == ${value}) notify()`).fired),
    { seed: 6, numRuns: 500 },
  );
});

test("crosses fires once each time a level is passed, and drift counts from the last alert", async () => {
  const rules = ['if (crosses(p, 97.5)) notify("crossed")', 'if (percent(drift(p)) <= -3) notify("slid {drift(p)}")'];
  const { alertsOver } = await watching({ values: { p: { row: "tom.com", column: "Price" } }, rules });
  const pages = ["100", "99", "98", "97", "96", "95", "94", "99"].map((price) => quotes(price));
  expect(await alertsOver(...pages)).toEqual([[], [], [], ["crossed", "slid -3"], [], [], ["slid -3"], ["crossed"]]);
});
