import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished } from "vitest";
import { COMMAND } from "./command.ts";

/** The official client, until the test ends. The test fails if it is sent anything but the protocol. */
async function assistantOn(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  onTestFinished(async () => {
    const beforeClosing = [...faults];
    await client.close();
    expect(beforeClosing).toEqual([]);
  });
  const raw = async (name: string, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { text: content[0].text as string, isError };
  };
  const use = async (name: string, args = {}) => JSON.parse((await raw(name, args)).text);
  return { raw, use, tools: async () => (await client.listTools()).tools.map(({ name }) => name).sort() };
}

export const assistantOverStdio = (args: string[]) =>
  assistantOn(
    new StdioClientTransport({ command: process.execPath, args: [COMMAND, "mcp", ...args], env: process.env }),
  );

export const assistantOverHttp = (url: string, token?: string) =>
  assistantOn(
    new StreamableHTTPClientTransport(new URL("mcp", url), {
      requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
    }),
  );
