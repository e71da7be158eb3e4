import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort } from "../../system/support/ministack.ts";

/** Runs `work` while the labelled web is served on loopback. `ask` calls one of the server's controls. */
export async function withLabelledWeb<T>(
  data: string,
  hosts: number,
  work: (ask: (control: string, subject: string) => ReturnType<typeof JSON.parse>) => Promise<T>,
) {
  const port = await freePort();
  const tool = join(data, "../tools/labelled-web.mjs");
  const server = spawn(process.execPath, [tool, `--port=${port}`, `--hosts=${hosts}`], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    await once(server.stdout, "data");
    return await work(async (control, subject) =>
      (await fetch(`http://127.0.0.1:${port}/_${control}?subject=${subject}`)).json(),
    );
  } finally {
    server.kill();
  }
}
