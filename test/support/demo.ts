import { vi } from "vitest";
import { startCommand } from "./command.ts";

/** Starts `vortal demo` as on a terminal, and waits until its web app is ready. The caller stops it. */
export async function startDemo(env?: Record<string, string>) {
  const { child, output, ended } = startCommand(["demo", "--serve", "--json"], env);
  const isReady = () => output.stdout.includes("signInUrl");
  await vi.waitUntil(() => isReady() || child.exitCode !== null, { timeout: 120_000 }).catch(() => child.kill());
  if (!isReady()) throw new Error(`The demo did not start: ${output.stderr}`);
  const { url, signInUrl, site } = JSON.parse(output.stdout.trim().split("\n").at(-1)!);
  const stop = () => {
    child.kill("SIGINT");
    return ended;
  };
  return { url, signInUrl, site, token: signInUrl.split("#token=")[1], stop };
}
