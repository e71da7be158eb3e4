import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

function figureOf(pid: number, file: string, pattern: RegExp) {
  try {
    const [, ...parts] = pattern.exec(readFileSync(`/proc/${pid}/${file}`, "utf8")) ?? [];
    return parts.reduce((sum, part) => sum + Number(part), 0);
  } catch {
    return 0;
  }
}

/** The most memory that a running process has held, in MB, by Linux's own count. */
export const peakMegabytes = (pid: number) => figureOf(pid, "status", /VmHWM:\s*(\d+)/) / 1024;

export const megabytesNow = (pid: number) => figureOf(pid, "status", /VmRSS:\s*(\d+)/) / 1024;

/** Of all its threads, in user and system mode. */
export const cpuSecondsOf = (pid: number) => figureOf(pid, "stat", /\) (?:\S+ ){11}(\d+) (\d+)/) / 100;

/** A server and the process that it crawls in. */
export const familyOf = (pid: number) => [
  pid,
  ...readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number),
];

/** Runs a program to its end. Its time is from start to exit, as a user waits for it. */
export async function runMeasured(program: string, args: string[]) {
  const started = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (text) => (output.stdout += text));
  child.stderr.on("data", (text) => (output.stderr += text));
  let [megabytes, cpuSeconds] = [0, 0];
  const watcher = setInterval(() => {
    megabytes = Math.max(megabytes, peakMegabytes(child.pid!));
    cpuSeconds = Math.max(cpuSeconds, cpuSecondsOf(child.pid!));
  }, 25);
  const [status] = await once(child, "close");
  clearInterval(watcher);
  if (status !== 0)
    throw new Error(`${program} ${args.join(" ").slice(0, 200)} exited with ${status}: ${output.stderr.slice(-2000)}`);
  return { seconds: (performance.now() - started) / 1000, megabytes, cpuSeconds, ...output };
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>) {
  const folder = mkdtempSync(join(tmpdir(), "vortal-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
