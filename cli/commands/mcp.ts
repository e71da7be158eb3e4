import type { Command } from "commander";
import { action, type Context } from "../context.ts";

async function mcp({ api, out, options }: Context, { readOnly }: { readOnly?: boolean }): Promise<void> {
  const isVisitor = options.server && !options.token;
  // Either call fails now, with its cause, if the server is away or lets this caller see nothing.
  if (isVisitor) await api.call("GET /api/about");
  const role = isVisitor ? undefined : (await api.call("GET /api/session")).role;
  if (process.stdin.isTTY)
    out.note("This speaks the Model Context Protocol. Have your assistant run it. Ctrl-D ends it.");
  const { serveStdio } = await import("../../shared/api/mcp/stdio.ts");
  await serveStdio(api, role && readOnly ? "read" : role);
}

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("let an assistant search and read, by the Model Context Protocol on standard input and output")
    .option("--read-only", "leave out the tools that make topics and watches")
    .action(action(mcp));
}
