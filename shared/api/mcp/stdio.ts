import { finished } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Role } from "../../access/tokens.ts";
import type { Client } from "../node-client.ts";
import { mcpServer } from "./server.ts";

/** Speaks the protocol on standard input and output, until the input has ended and all of it is answered. */
export async function serveStdio(api: Client, role: Role | undefined): Promise<void> {
  let answered: Promise<unknown> = Promise.resolve();
  const server = mcpServer(api, role, (answer) => {
    answered = answered.then(() => answer).then(() => undefined);
  });
  await server.connect(new StdioServerTransport());
  await finished(process.stdin, { writable: false });
  // The SDK takes a few promises to get from a line to its tool, and from the answer back to a line.
  await setImmediate();
  await answered;
  await setImmediate();
  await server.close();
}
