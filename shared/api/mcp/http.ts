import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import type { Context, Hono } from "hono";
import type { Role } from "../../access/tokens.ts";
import { Refusal } from "../../text/refusal.ts";
import { Client } from "../node-client.ts";
import { mcpServer } from "./server.ts";

const LONGEST_POLL_MS = 250;

/**
 * Answers one request of the Model Context Protocol. It keeps no session and opens no stream, so any node or Lambda
 * can answer the next. The tools call `app` with the caller's own token.
 */
export async function answerMcp(
  app: Hono,
  { req, env }: Context,
  role: Role | undefined,
  baseUrl: string,
): Promise<Response> {
  const origin = req.header("origin");
  if (origin?.startsWith("http") && URL.parse(origin)?.host !== new URL(baseUrl).host)
    throw new Refusal("A page of another site may not use /mcp.", "forbidden");
  const asCaller = (path: string, init: RequestInit): Promise<Response> | Response => {
    const headers = new Headers(req.raw.headers);
    headers.delete("content-length");
    return app.request(new URL(path, req.url), { ...init, headers }, env);
  };
  const server = mcpServer(new Client(asCaller, LONGEST_POLL_MS), role);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(req.raw);
  } finally {
    await server.close();
  }
}
