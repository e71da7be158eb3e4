import type { Command } from "commander";
import type { Finding } from "../../shared/doctor/finding.ts";
import { action, type Context } from "../context.ts";
import { bold } from "../output.ts";

function describe(finding: Finding): string {
  const line = `${finding.state.padEnd(8)}${bold(finding.part.padEnd(10))}${finding.detail}`;
  return "remedy" in finding ? `${line}\n${" ".repeat(18)}${finding.remedy}` : line;
}

async function doctor({ api, out, options }: Context, { to }: { to?: string }): Promise<void> {
  const report = (finding: Finding): void => {
    out.result(finding, describe);
    if (finding.state === "failed") process.exitCode = 1;
  };
  const findings = await api.call("POST /api/doctor/foundation");
  for (const finding of findings) {
    // Commands on their own store need no server.
    const isOptional =
      finding.part === "schedule" && finding.state === "failed" && !options.server && !options.database;
    report(isOptional ? { ...finding, state: "off" } : finding);
  }
  if (findings.some(({ part, state }) => part !== "schedule" && state === "failed"))
    return out.note("Mail, the provider, the model and the browser can be checked once that works.");
  for await (const finding of api.results(await api.call("POST /api/doctor/services", { body: { to } })))
    report(finding);
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the store, queues, schedule, mail, search provider, model and browser")
    .option("--to <address>", "where to send the test mail (default: the first default recipient)")
    .action(action(doctor));
}
