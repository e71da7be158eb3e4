import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "../../support/free-port.ts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** A PostgreSQL server of its own on loopback, from Debian's package. The caller removes it. */
export async function startPostgres(settings = "-c fsync=off") {
  const bin = join(DEBIAN_POSTGRES, readdirSync(DEBIAN_POSTGRES).sort().at(-1)!, "bin");
  const folder = mkdtempSync(join(tmpdir(), "vortal-postgres-"));
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(bin, program), args, { ...user, cwd: folder, stdio: "ignore" });
  const [data, port] = [join(folder, "data"), await freePort()];
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' ${settings}`;
  const start = () => void run("pg_ctl", "start", "-w", "-D", data, "-l", join(folder, "log"), "-o", options);
  /** As a crash would, with no chance to finish anything. */
  const stop = () => void run("pg_ctl", "stop", "-w", "-D", data, "-m", "immediate");
  run("initdb", "--no-sync", "-A", "trust", "-U", "vortal", "-E", "UTF8", data);
  start();
  const remove = () => {
    stop();
    rmSync(folder, { recursive: true });
  };
  return { url: `postgres://vortal@127.0.0.1:${port}/postgres`, folder, start, stop, remove };
}
