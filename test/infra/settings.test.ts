import { expect, test } from "vitest";
import { isSenderKnown, parseSettings } from "../../infra/settings.ts";

const addresses = { sender: "a@example.org", operator: "o@example.org" };

test("settings read the same from the command line, the context and the last deploy", () => {
  const typed = parseSettings({ ...addresses, budget: "40", local: "true", "sender-verified": "false" });
  expect(typed).toMatchObject({ budget: 40, local: true, "sender-verified": false, concurrency: 2 });
  expect(parseSettings(JSON.parse(JSON.stringify(typed)))).toEqual(typed);
});

test.each([
  [{ sender: undefined }, "--sender takes an email address."],
  [{ concurrency: "1" }, "--concurrency takes 2 or more."],
  [{ delay: "soon" }, "--delay takes a length of time"],
  [{ "allow-network": "10.0.0.0/8, home" }, '"home" is not a network'],
])("%j is refused with its cause", (given, message) => {
  expect(() => parseSettings({ ...addresses, ...given })).toThrow(message);
});

test.each([
  ["a new sender", {}, false, false, false],
  ["a sender whose domain the user has verified", {}, true, false, true],
  ["a sender that an earlier stack left in SES", {}, false, true, true],
  ["the stack's own sender, said later to be verified", { sender: addresses.sender }, true, true, false],
  [
    "a sender no longer said to be verified",
    { sender: addresses.sender, "sender-verified": true },
    false,
    false,
    false,
  ],
])("the stack keeps an identity for %s only if no other does", async (_, last, isSaid, isInSes, isKnown) => {
  const settings = parseSettings({ ...addresses, "sender-verified": isSaid });
  expect(await isSenderKnown(settings, last, async () => isInSes)).toBe(isKnown);
});
