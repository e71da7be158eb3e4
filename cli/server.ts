import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { issueFirstToken } from "../shared/access/tokens.ts";
import type { Runtime } from "../shared/adapters/node/runtime.ts";
import { createApp } from "../shared/api/app.ts";
import type { Platform } from "../shared/ports/platform.ts";
import { preloadIndexes } from "../shared/search/preload.ts";
import { SECOND } from "../shared/text/duration.ts";
import { reasonOf } from "../shared/text/refusal.ts";
import { CrawlerProcess } from "./crawler-process.ts";
import { openRuntime, shipped } from "./local.ts";
import type { CommonOptions } from "./options.ts";
import type { Output } from "./output.ts";
import { visitorsBehind } from "./visitor.ts";

export interface ServeOptions {
  host: string;
  port: number;
  role: "all" | "crawler" | "search";
  trustProxy?: string[];
}

export interface RunningServer {
  url: string;
  /** On a first start only. */
  signInUrl?: string;
  runtime: Runtime;
  close(): Promise<void>;
}

/** A command on the same data runs its own tasks, with its own --delay and --allow-network, if it is this quick. */
const COMMAND_PATIENCE_MS = 2 * SECOND;
const PRELOAD_EVERY_MS = SECOND;
/** A browser cannot open the addresses that stand for every interface. */
const ON_THIS_MACHINE: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

async function keepIndexesLoaded(platform: Platform): Promise<void> {
  while (!platform.process.stopping.aborted) {
    // While the database is away, searches are answered from what is loaded already.
    await preloadIndexes(platform).catch(() => undefined);
    await sleep(PRELOAD_EVERY_MS, undefined, { ref: false });
  }
}

export const httpServer = (app: Hono): Server => createServer(getRequestListener(app.fetch));

export async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new Error(
      `Could not listen on ${host}, port ${port}: ${reasonOf(error)}. Choose another with --host or --port.`,
    );
  });
  const named = ON_THIS_MACHINE[host] ?? host;
  return `http://${named.includes(":") ? `[${named}]` : named}:${(server.address() as AddressInfo).port}/`;
}

export async function startServer(options: CommonOptions & ServeOptions, out: Output): Promise<RunningServer> {
  const visitorOf = visitorsBehind(options.trustProxy ?? []);
  const crawler = options.role === "search" ? undefined : new CrawlerProcess(options, out.log);
  const runtime = await openRuntime(options, out, { passive: options.role === "search", crawler });
  const app = createApp(runtime.platform, {
    adminToken: options.token,
    visitorOf: ({ env, req }) => visitorOf(env.incoming.socket.remoteAddress, req.header("x-forwarded-for")),
    webRoot: fileURLToPath(shipped("web")),
  });
  const server = httpServer(app);
  const close = async (): Promise<void> => {
    server.close();
    await Promise.all([runtime.close(), crawler?.close()]);
  };
  try {
    const url = await listen(server, options.host, options.port);
    const token = options.role === "crawler" ? undefined : await issueFirstToken(runtime.platform);
    if (options.role !== "search") runtime.keepSchedule(options.role === "all" ? COMMAND_PATIENCE_MS : 0);
    if (options.role === "search") void keepIndexesLoaded(runtime.platform);
    return { url, signInUrl: token && `${url}#token=${token}`, runtime, close };
  } catch (error) {
    await close();
    throw error;
  }
}
