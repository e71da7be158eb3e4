import { expect, test } from "vitest";
import { visitorsBehind } from "../../cli/visitor.ts";
import { withRetries } from "../../shared/api/client.ts";
import { runCommand } from "../support/command.ts";
import { json } from "../support/providers.ts";
import { serveSite } from "../support/site.ts";

test.each([
  ["a stranger, whatever it claims", [], "203.0.113.9", "198.51.100.1", "203.0.113.9"],
  ["nobody, from this machine", [], "::ffff:127.0.0.1", undefined, undefined],
  ["whom a proxy on this machine names", [], "::1", "198.51.100.1, 203.0.113.9", "203.0.113.9"],
  ["a bridge that is not trusted", [], "172.17.0.1", "203.0.113.9", "172.17.0.1"],
  ["whom trusted proxies name", ["172.16.0.0/12"], "172.17.0.1", "1.1.1.1, 203.0.113.9, 172.18.0.2", "203.0.113.9"],
])("a request counts against %s", (_, proxies, peer, forwardedFor, visitor) => {
  expect(visitorsBehind(proxies)(peer, forwardedFor)).toBe(visitor);
});

test("a command reads on through Lambda's throttling", async () => {
  let throttled = 2;
  const gateway = await serveSite({
    "*": (...exchange) =>
      (throttled-- > 0 ? json({ message: "Internal server error" }, 500) : json({ tokens: [] }))(...exchange),
  });

  expect(await runCommand(["token", "list", "--server", gateway.url, "--json"])).toMatchObject({ status: 0 });
  expect(gateway.requests).toHaveLength(3);
});

test.each([
  ["a write that may have been carried out", "POST", { message: "Internal server error" }],
  ["a read that Vortal itself failed", "GET", { error: "The store is down." }],
])("%s is not repeated", async (_, method, body) => {
  const { url, requests } = await serveSite({ "*": json(body, 500) });
  expect(await (await withRetries(method, () => fetch(url, { method }))).json()).toEqual(body);
  expect(requests).toHaveLength(1);
});
