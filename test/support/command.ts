import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../../dist/vortal.js", import.meta.url));
export const ON_LOOPBACK = ["--allow-network", "127.0.0.0/8", "--delay", "0s"];

/** Starts the built command. `ended` gives its exit status, its output, and that output as JSON lines. */
export function startCommand(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [COMMAND, ...args], { env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, "close").then(([status]) => ({
    status,
    ...output,
    get lines() {
      return output.stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  }));
  return { child, output, ended };
}

export const runCommand = (args: string[], env?: Record<string, string>) => startCommand(args, env).ended;

/** Starts `vortal serve` on a free port, with an admin token. The caller stops it. */
export async function startServe(args: string[], env?: Record<string, string>) {
  const token = "test-token";
  const { child, output, ended } = startCommand(["serve", "--port", "0", "--json", "--token", token, ...args], env);
  await Promise.race([once(child.stdout, "data"), ended]);
  if (!output.stdout) throw new Error(`serve did not start: ${output.stderr}`);
  const { url, signInUrl } = JSON.parse(output.stdout);
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  return { url, signInUrl, token, output, pid: child.pid!, stop };
}
