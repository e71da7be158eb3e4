import type { Command } from "commander";
import type { DemoOptions } from "../demo/run.ts";
import { type CommonOptions, wholeNumber } from "../options.ts";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("crawl a small sample site on this machine, and search it")
    .option("--port <port>", "the web app's port (default: any free one)", wholeNumber, 0)
    .option("--serve", "keep the web app running afterwards (the default on a terminal)")
    .option("--no-serve", "exit once the results are shown")
    .action(async (_, command: Command) => {
      const { runDemo } = await import("../demo/run.ts");
      await runDemo(command.optsWithGlobals<CommonOptions & DemoOptions>());
    });
}
