import type { Command } from "commander";
import type { Runtime } from "../shared/adapters/node/runtime.ts";
import { withRetries } from "../shared/api/client.ts";
import { Client } from "../shared/api/node-client.ts";
import { maskLogin, Refusal, reasonOf } from "../shared/text/refusal.ts";
import type { CommonOptions } from "./options.ts";
import { Output } from "./output.ts";

export interface Context {
  api: Client;
  out: Output;
  options: CommonOptions;
  /** Has a thread load a folder's steps while the command starts. Absent when a server does the work. */
  preload?(folder: "crawl" | "watch"): void;
}

function remoteClient({ server, token, allowNetwork, delay }: CommonOptions): Client {
  if (allowNetwork !== undefined || delay !== undefined) {
    throw new Refusal(
      "--allow-network and --delay configure the process that fetches. Give them to the server, not with --server.",
    );
  }
  if (!/^https?:\/\//i.test(server!) || !URL.canParse(server!))
    throw new Refusal(`--server takes an http or https URL, not "${maskLogin(server!)}".`);
  if (new URL(server!).username || new URL(server!).password)
    throw new Refusal("--server takes no user name or password. Give a token with --token.");
  if (/[^ -~]/.test(token?.trim() ?? "")) throw new Refusal("--token holds a line break or another stray character.");
  const send = (path: string, init: RequestInit): Promise<Response> => {
    const headers = { ...init.headers, ...(token && { authorization: `Bearer ${token}` }) };
    return fetch(server!.replace(/\/+$/, "") + path, { ...init, headers }).catch((error: Error) => {
      throw new Error(`${server} could not be reached: ${reasonOf(error.cause ?? error)}. Check that it is running.`);
    });
  };
  return new Client((path, init) => withRetries(init.method!, () => send(path, init)), 1000);
}

/** Calls `close` once, on Ctrl-C or when told to terminate. A second signal ends the process at once. */
export function closeOnSignal(close: () => Promise<void>, exitCode: number): void {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void close().finally(() => process.exit(exitCode)));
  }
}

/** Runs `work` against the deployment that the options name, and closes it afterwards. */
export async function withContext(options: CommonOptions, work: (context: Context) => Promise<void>): Promise<void> {
  const out = new Output(options.json ?? false);
  if (options.server) return work({ api: remoteClient(options), out, options });
  const { openRuntime, localClient, preload, sweepIfDue } = await import("./local.ts");
  const runtime: Runtime = await openRuntime(options, out);
  let interrupted: Promise<void> | undefined;
  const api = localClient(runtime);
  closeOnSignal(() => {
    if (api.hasWritten) out.note("Stopping. What is done is kept, and the same command resumes.");
    interrupted = runtime.close();
    return interrupted;
  }, 130);
  try {
    await work({ api, out, options, preload: (folder) => preload(runtime, folder) });
    if (api.hasWritten) await sweepIfDue(runtime.platform);
  } catch (error) {
    if (!interrupted) throw error;
  } finally {
    await (interrupted ?? runtime.close());
  }
}

/** A command's action. `handler` gets the context, then the arguments and options as commander gives them. */
export function action<Given extends unknown[]>(
  handler: (context: Context, ...given: Given) => Promise<void>,
): (this: Command, ...given: Given) => Promise<void> {
  return function (...given) {
    return withContext(this.optsWithGlobals<CommonOptions>(), (context) => handler(context, ...given));
  };
}
