import { expect, test } from "vitest";
import { parse } from "yaml";
import { browserStepsSchema } from "../../shared/fetch/browser-steps.ts";
import { parseInput } from "../../shared/text/schema.ts";

const read = (yaml) => parseInput(browserStepsSchema, parse(yaml));

test.each([
  `[{ fill: "#user", value: ann }]`,
  `[{ Fill: "#user", with: ann }]`,
  `[{ type: "#user", text: ann }]`,
  `[{ fill: { css: "#user", value: ann } }]`,
  `[{ fill: { selector: "#user", text: ann } }]`,
  `[{ fill: { "#user": ann } }]`,
  `[{ fill: ["#user", ann] }]`,
  `[{ action: fill, selector: "#user", value: ann }]`,
  `[{ type: fill, css: "#user", value: ann }]`,
])("%s fills a field", (yaml) => {
  expect(read(yaml)).toEqual([{ action: "fill", target: "#user", value: "ann" }]);
});

test("the other steps are read as people write them, and what is stored reads the same again", () => {
  const steps = read(`
    - go to: /login
    - fill: { User: ann, PIN: 1234 }
    - select: Port
      option: Oslo
    - check: Remember me
    - press: Enter
    - click: { text: Accept }
      optional: true
    - click Sign in
    - wait: 2
    - wait: 500ms
    - wait_for: h1
    -
    - goto`);
  expect(steps).toEqual([
    { action: "goto", value: "/login" },
    { action: "fill", target: "User", value: "ann" },
    { action: "fill", target: "PIN", value: "1234" },
    { action: "select", target: "Port", value: "Oslo" },
    { action: "check", target: "Remember me" },
    { action: "press", value: "Enter" },
    { action: "click", target: "text=Accept", optional: true },
    { action: "click", target: "Sign in" },
    { action: "wait", value: "2" },
    { action: "wait", value: "500ms" },
    { action: "wait", target: "h1" },
    { action: "goto" },
  ]);
  expect(parseInput(browserStepsSchema, steps)).toEqual(steps);
  expect(read("[]")).toBeUndefined();
});

test.each([
  ["- click: #next", "quotation marks"],
  ["- fill: input", "fill needs a value"],
  ["- hover: hunter2", "must be one of fill, click"],
  ["- { fill: input, value: x, hunter2: y }", "must be one of fill, click"],
  ["- goto: javascript:hunter2", "goto takes a path"],
  ["- goto: https://ann:hunter2@example.org/", "no password in it"],
  ["- wait: 1m", "30 s in all"],
])("%s is refused with the cause, and without repeating it", (yaml, cause) => {
  expect(() => read(yaml)).toThrow(cause);
  expect(() => read(yaml)).not.toThrow("hunter2");
});
