import type { Command } from "commander";
import { action } from "../context.ts";
import { bold } from "../output.ts";
import { ENCODING_OPTION, RENDER_OPTION, SOURCES_HELP, sourceBatches } from "../sources.ts";

export function addReadCommand(program: Command): void {
  program
    .command("read")
    .description("print the main text of sources")
    .argument("<source...>", SOURCES_HELP)
    .option(...ENCODING_OPTION)
    .option(...RENDER_OPTION)
    .action(
      action(async (context, given: string[]) => {
        const { api, out } = context;
        for await (const sources of sourceBatches(context, given)) {
          for await (const read of api.results(await api.call("POST /api/read", { body: { sources } }))) {
            if ("error" in read) out.failure(read);
            else out.result(read, () => `${bold(read.title)}\n\n${read.text}\n`);
          }
        }
      }),
    );
}
