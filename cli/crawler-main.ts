import { getPriority, setPriority } from "node:os";
import type { Runtime } from "../shared/adapters/node/runtime.ts";
import type { Command } from "./crawler-process.ts";
import { dedicateToCrawling, openRuntime } from "./local.ts";
import type { CommonOptions } from "./options.ts";
import { Output } from "./output.ts";
import { tuneForCrawling, tuneV8 } from "./v8.ts";

/** Searches come first on a busy core. At this niceness a crawl still gets a quarter of it. */
const NICENESS = 5;

tuneV8();
tuneForCrawling();
setPriority(Math.max(getPriority(), NICENESS));

// Ctrl-C and systemd signal the whole group, and the server then says when to stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
// The server was killed, and its work must not go on unseen. Every turn can be cut off.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

async function open(options: CommonOptions): Promise<Runtime> {
  const runtime = await openRuntime(options, new Output(false));
  dedicateToCrawling(runtime.platform);
  return runtime;
}

let opening: Promise<Runtime>;
process.on("message", async (command: Command) => {
  if (command === "stop") await (await opening).close().finally(() => process.exit());
  else if ("options" in command) opening = open(command.options);
  else await (await opening).platform.queue.send(command.messages);
});
