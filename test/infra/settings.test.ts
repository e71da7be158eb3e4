import { expect, test } from "vitest";
import { parseSettings } from "../../infra/settings.ts";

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
