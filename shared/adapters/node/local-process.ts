import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import type { Process } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";

/** A killed process keeps its id until its parent has noticed, which in a container may be never. Only Linux tells. */
const isZombie = (pid: number): boolean =>
  process.platform === "linux" && /^State:\s*Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Knows when another process of this machine has died, so that work resumes at once after a crash. */
export function localProcess(stopping: AbortSignal): Process {
  const machine = hostname();
  const thisRun = String(performance.timeOrigin);
  return {
    id: [machine, process.pid, thisRun, newId()].join(" "),
    stopping,
    hasEnded(id) {
      const [itsMachine, pid, itsRun] = id.split(" ");
      if (itsMachine !== machine) return false;
      // A restarted container gives its program the same pid again.
      return Number(pid) === process.pid ? itsRun !== thisRun : !isRunning(Number(pid));
    },
  };
}
