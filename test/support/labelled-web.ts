import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort } from "./free-port.ts";

/** Calls one of the server's controls: task, harvest, log or reset. */
type Ask = (control: string, subject?: string) => ReturnType<typeof JSON.parse>;

/** Serves the labelled web on loopback, with the tool that lies beside the data folder. The caller stops it. */
export async function serveLabelledWeb(data: string, hosts = 1, latencyMs = 0) {
  const port = await freePort();
  const args = [
    join(data, "../tools/labelled-web.mjs"),
    `--port=${port}`,
    `--hosts=${hosts}`,
    `--latency=${latencyMs}`,
  ];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const ask: Ask = async (control, subject = "") =>
    (await fetch(`http://127.0.0.1:${port}/_${control}?subject=${encodeURIComponent(subject)}`)).json();
  return { ask, stop: () => server.kill() };
}

export async function withLabelledWeb<T>(data: string, hosts: number, work: (ask: Ask) => Promise<T>) {
  const { ask, stop } = await serveLabelledWeb(data, hosts);
  return work(ask).finally(stop);
}
