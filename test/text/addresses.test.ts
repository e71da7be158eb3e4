import { expect, test } from "vitest";
import { notifySchema } from "../../shared/alert/recipient.ts";
import { recipientsIn, urlsIn } from "../../shared/text/addresses.ts";
import { reasonOf } from "../../shared/text/refusal.ts";
import { parseInput } from "../../shared/text/schema.ts";
import { topicSchema } from "../../shared/topic/definition.ts";

test.each([
  "a@example.org,b@example.org",
  "a@example.org; b@example.org;",
  "a@example.org b@example.org\r\na@example.org",
  "Ann Lee <a@example.org>, Bo <b@example.org>",
  '"Lee, Ann (a@home)" <a@example.org>;b@example.org',
  "a@example.org Bo <b@example.org>",
])("%j names two recipients, typed alone or as an entry of a list", (typed) => {
  const both = ["a@example.org", "b@example.org"];
  expect(recipientsIn(typed)).toEqual(both);
  expect(parseInput(notifySchema, [typed])).toEqual(both);
});

test.each([
  ["https://a.org/x,https://b.org/y", ["https://a.org/x", "https://b.org/y"]],
  ["https://a.org/?p=1;HTTP://b.org , https://a.org/?p=1,", ["https://a.org/?p=1", "HTTP://b.org"]],
  ["a.org,b.org;c.org/x,d.org/y", ["a.org", "b.org", "c.org/x", "d.org/y"]],
  ["https://ann:a,b@a.org,https://b.org", ["https://ann:a,b@a.org", "https://b.org"]],
  ['<https://a.org/x>,"https://b.org"', ["https://a.org/x", "https://b.org"]],
  ["https://a.org/0,1518,a.html;id=1,b.html", ["https://a.org/0,1518,a.html;id=1,b.html"]],
])("%j is split into its addresses", (typed, urls) => expect(urlsIn(typed)).toEqual(urls));

test("an entry of a list keeps its spaces and its query, unless it is two addresses", () => {
  const whole = ["https://a.org/annual report.pdf", "https://a.org/?of=x,https://b.org/"];
  const { seeds } = parseInput(topicSchema, { name: "t", seeds: [...whole, "https://c.org/,https://d.org/"] });
  expect(seeds).toEqual([...whole, "https://c.org/", "https://d.org/"]);
});

test("a refusal gives each field at fault with a cause in plain words", () => {
  const faults = [
    { field: "title", cause: "takes at most 200 characters" },
    { field: "seeds.1", cause: '"nowhere" is not an http or https address' },
    { field: "crawl.order", cause: "must be one of best-first, breadth-first" },
    { field: "crawl.threshold", cause: "must be at most 1" },
  ];
  const given = { name: "t", title: "x".repeat(201), seeds: "a.org nowhere", crawl: { order: "any", threshold: 2 } };
  expect(() => parseInput(topicSchema, given)).toThrow(expect.objectContaining({ faults }));
});

test("OpenSSL's codes and file names are left out of a reason", () => {
  const raw = "80E2:error:0A00010B:SSL routines:ssl3_get_record:wrong version number:../ssl/record/ssl3_record.c:354:";
  expect(reasonOf(new Error(raw))).toBe("the server does not use TLS on this port");
});
