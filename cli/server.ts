import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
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

export interface ServeOptions {
  host: string;
  port: number;
  role: "all" | "crawler" | "search";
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

/** A request from this machine is the operator's own, unless a proxy here says whom it forwards. */
function visitorOf({ env, req }: Context<{ Bindings: HttpBindings }>): string | undefined {
  const address = env.incoming.socket.remoteAddress ?? "";
  return /^(::1$|(::ffff:)?127\.)/.test(address) ? req.header("x-forwarded-for")?.split(",").at(-1) : address;
}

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
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`;
}

export async function startServer(options: CommonOptions & ServeOptions, out: Output): Promise<RunningServer> {
  const crawler = options.role === "all" ? new CrawlerProcess(options, out.log) : undefined;
  const runtime = await openRuntime(options, out, { passive: options.role === "search", crawler });
  const app = createApp(runtime.platform, {
    adminToken: options.token,
    visitorOf,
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
