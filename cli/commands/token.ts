import type { Command } from "commander";
import { action } from "../context.ts";

export function addTokenCommands(program: Command): void {
  const token = program.command("token").description("manage who may use the API and the web app");
  token
    .command("create <name>")
    .description("make a token and print it, this once")
    .option("--read-only", "it may search and look, but change nothing")
    .action(
      action(async ({ api, out }, name: string, { readOnly }: { readOnly?: boolean }) => {
        const created = await api.call("POST /api/tokens", { body: { name, role: readOnly ? "read" : "admin" } });
        out.result(created, () => created.token);
      }),
    );
  token
    .command("list")
    .description("list the tokens' names and roles")
    .action(
      action(async ({ api, out }) => {
        const { tokens } = await api.call("GET /api/tokens");
        const none = "There are no tokens yet. Make one with: vortal token create NAME";
        out.list(
          tokens,
          ["Name", "Role", "Created"],
          ({ name, role, createdAt }) => [name, role, new Date(createdAt).toISOString()],
          none,
        );
      }),
    );
  token
    .command("revoke <name>")
    .description("stop a token from working")
    .action(
      action(async ({ api, out }, name: string) => {
        await api.call("DELETE /api/tokens/{name}", { params: { name } });
        out.result({ revoked: name }, () => `Revoked ${name}.`);
      }),
    );
}
