import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND } from "../support/command.ts";
import { startVortal } from "../support/vortal.ts";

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
