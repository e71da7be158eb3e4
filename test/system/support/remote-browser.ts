import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";
import { findBrowser } from "../../../shared/fetch/browser/source.ts";
import { temporaryFolder } from "../../support/vortal.ts";

/** A Chromium of its own until the test ends. Gives its DevTools endpoint. */
export async function startRemoteBrowser(...more: string[]) {
  const flags =
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --remote-debugging-port=0";
  const args = [
    ...flags.split(" "),
    ...more,
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
    `--user-data-dir=${temporaryFolder()}`,
    "about:blank",
  ];
  const child = spawn(
    (findBrowser() as { path: string }).path,
    process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args,
    { detached: true },
  );
  onTestFinished(async () => {
    process.kill(-child.pid!, "SIGKILL");
    await once(child, "exit");
  });
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  return vi.waitUntil(() => /ws:\S+(?=\s)/.exec(said)?.[0], { timeout: 60_000 });
}
