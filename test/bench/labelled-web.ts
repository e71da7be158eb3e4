import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort } from "../support/nginx.ts";

/** Serves the labelled web on loopback, with the tool that lies beside the data folder. The caller stops it. */
export async function serveLabelledWeb(data: string, hosts = 1, latencyMs = 0) {
  const port = await freePort();
  const args = ["--port", port, "--hosts", hosts, "--latency", latencyMs].map(String);
  const server = spawn(process.execPath, [join(data, "../tools/labelled-web.mjs"), ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const ask = async (path: string) => (await fetch(`http://127.0.0.1:${port}${path}`)).json();
  return { ask, stop: () => server.kill() };
}
