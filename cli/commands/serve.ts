import { type Command, Option } from "commander";
import { Refusal } from "../../shared/text/refusal.ts";
import { closeOnSignal } from "../context.ts";
import { type CommonOptions, networks, wholeNumber } from "../options.ts";
import { Output } from "../output.ts";
import type { ServeOptions } from "../server.ts";

export const DEFAULT_PORT = 8700;
/** So that both roles can run on one machine. */
const CRAWLER_PORT = 8701;

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the web app and the API, and keep the schedule")
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option(
      "--port <port>",
      `the port to listen on (default: ${DEFAULT_PORT}; for a crawler, ${CRAWLER_PORT})`,
      wholeNumber,
    )
    .addOption(
      new Option("--trust-proxy <cidr>", "proxies on other machines whose X-Forwarded-For is believed")
        .env("VORTAL_TRUST_PROXY")
        .argParser(networks),
    )
    .addOption(new Option("--role <role>", "what this node does").choices(["all", "crawler", "search"]).default("all"))
    .action(async (_, command: Command) => {
      const options = command.optsWithGlobals<CommonOptions & ServeOptions>();
      options.port ??= options.role === "crawler" ? CRAWLER_PORT : DEFAULT_PORT;
      if (options.server) throw new Refusal("serve is the server. Leave out --server.");
      const out = new Output(options.json ?? false);
      const { startServer } = await import("../server.ts");
      const { url, signInUrl, close } = await startServer(options, out);
      closeOnSignal(close, 0);
      const signIn = signInUrl
        ? `Sign in, with a link that is shown only this once:\n${signInUrl}`
        : "For a new token to sign in with: vortal token create NAME";
      out.result({ url, signInUrl }, () => `Vortal is at ${url}\n${signIn}`);
    });
}
