import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { visitorsBehind } from "../../cli/visitor.ts";
import { withRetries } from "../../shared/api/client.ts";
import { COMMAND, runCommand } from "../support/command.ts";
import { json } from "../support/providers.ts";
import { serveSite } from "../support/site.ts";
import { startVortal } from "../support/vortal.ts";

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

test("a second container on the same volume is refused with the cause", async () => {
  const { folder } = startVortal();
  const command = spawn("sh", [
    "-c",
    'read _; exec "$@"',
    "-",
    process.execPath,
    COMMAND,
    "topic",
    "list",
    "--data",
    folder,
  ]);
  // What the first container's process of the same number holds.
  const script =
    "import fcntl, sys; f = open(sys.argv[1], 'r+'); fcntl.lockf(f, fcntl.LOCK_EX, 1, int(sys.argv[2])); print(flush=True); input()";
  const namesake = spawn("python3", ["-c", script, join(folder, "table.mdb-lock"), String(command.pid)]);
  onTestFinished(() => void namesake.kill());
  await once(namesake.stdout, "data");

  command.stdin.end("\n");

  expect(await text(command.stderr)).toMatch(/^error: .* is in use by another container\. .*\n$/);
});
