import type { Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import { LRUCache } from "lru-cache";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { HOUR, SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import { contextCompleting, INCOMPLETE_CHAIN, isChainIncomplete } from "./certificates.ts";
import { environmentProxy } from "./environment-proxy.ts";
import { loginsIn } from "./login.ts";
import { AddressRefused, type NetworkGuard } from "./network-guard.ts";
import { PROXY_WANTS_LOGIN } from "./proxy.ts";

type Target = buildConnector.Options;
type Settings = buildConnector.BuildOptions;
type Download = (url: URL) => Promise<Buffer>;

/** Where a request is sent. Plain HTTP goes to a proxy itself, with the whole address as its path. */
export interface Route {
  agent: Dispatcher;
  origin: string;
  path: string;
  headers?: Record<string, string>;
}

const SOCKET = {
  timeout: 10 * SECOND,
  // Node gives up on each of a host's addresses after 250 ms, which is less than a round trip to another continent.
  // This leaves room for one lost packet, and still for trying the other family.
  autoSelectFamilyAttemptTimeout: 2.5 * SECOND,
};
/** Headers may be as large as Chromium takes. Pings would keep an idle HTTP/2 connection for ever. */
const AGENT = { maxHeaderSize: 256 * 1024, pingInterval: 0 };
const MAX_PROXIES = 100;
const MAX_MENDED_HOSTS = 100;

const open = (connect: buildConnector.connector, target: Target): Promise<Socket> =>
  new Promise((resolve, reject) => connect(target, (error, socket) => (error ? reject(error) : resolve(socket))));

function agentWith(connect: (target: Target) => Promise<Socket>): Dispatcher {
  return new Agent({
    ...AGENT,
    connect: (target, callback) =>
      void connect(target).then(
        (socket) => callback(null, socket),
        (error: Error) => callback(error, null),
      ),
  });
}

/** Connects to sites, over HTTP/2 where they offer it. `prepare` may refuse a target, or give it a tunnel. */
function siteAgent(settings: Settings, download: Download, prepare: (target: Target) => Promise<Target>): Dispatcher {
  const connectorWith = (more?: Settings): buildConnector.connector =>
    buildConnector({ ...SOCKET, allowH2: true, ...settings, ...more });
  const usual = connectorWith();
  const mended = new LRUCache<string, Promise<buildConnector.connector>>({ max: MAX_MENDED_HOSTS, ttl: HOUR });

  async function mend(target: Target): Promise<buildConnector.connector> {
    // Only to read the certificate: nothing is sent over this connection.
    const probe = (await open(connectorWith({ rejectUnauthorized: false }), await prepare(target))) as TLSSocket;
    const leaf = probe.getPeerX509Certificate();
    probe.destroy();
    const secureContext = leaf && (await contextCompleting(leaf, download));
    if (!secureContext) throw new Error(INCOMPLETE_CHAIN);
    return connectorWith({ secureContext });
  }

  return agentWith(async (target) => {
    const host = `${target.hostname}:${target.port}`;
    if (!mended.has(host)) {
      try {
        return await open(usual, await prepare(target));
      } catch (error) {
        if (!isChainIncomplete(error)) throw error;
      }
    }
    const mending = mended.get(host) ?? mend(target);
    if (!mended.has(host)) mended.set(host, mending);
    try {
      return await open(await mending, await prepare(target));
    } catch (error) {
      mended.delete(host);
      throw isChainIncomplete(error) ? new Error(INCOMPLETE_CHAIN) : error;
    }
  });
}

/** The routes through one proxy. With `guard`, its own address must be allowed. */
function routesThrough(address: string, guard: NetworkGuard | undefined, download: Download): (url: URL) => Route {
  const { origin, host } = new URL(address);
  const login = loginsIn([address])[origin]?.authorization;
  const headers = { ...(login && { "proxy-authorization": login }) };
  const connect = buildConnector({ ...SOCKET, lookup: guard?.lookup });
  const toProxy = agentWith(async (target) => {
    guard?.checkLiteral(target.hostname);
    return open(connect, target).catch((error: unknown) => {
      throw error instanceof AddressRefused
        ? error
        : new Error(`the proxy ${host} is out of reach: ${reasonOf(error)}`);
    });
  });
  const tunnelled = siteAgent({}, download, async (target) => {
    const path = `${target.hostname.includes(":") ? `[${target.hostname}]` : target.hostname}:${target.port || 443}`;
    const signal = AbortSignal.timeout(2 * SOCKET.timeout);
    const { statusCode, socket } = await toProxy.connect({ origin, path, headers: { ...headers, host: path }, signal });
    if (statusCode < 300) return { ...target, httpSocket: socket as Socket };
    socket.on("error", () => {}).destroy();
    throw new Error(statusCode === 407 ? PROXY_WANTS_LOGIN : `the proxy ${host} answered HTTP ${statusCode}`);
  });
  return (url) =>
    url.protocol === "https:"
      ? { agent: tunnelled, origin: url.origin, path: url.pathname + url.search }
      : {
          agent: toProxy,
          origin,
          path: url.origin + url.pathname + url.search,
          headers: { ...headers, host: url.host },
        };
}

/** A process's open connections. Whichever way a request goes, the network guard has allowed its target. */
export class Connections {
  readonly #guard: NetworkGuard;
  readonly #download: (url: URL, proxy?: string) => Promise<Buffer>;
  readonly #direct: Dispatcher;
  readonly #environmentProxy = environmentProxy(process.env);
  /** An agent that is dropped closes its connections once they are idle. */
  readonly #proxies = new LRUCache<string, (url: URL) => Route>({ max: MAX_PROXIES });

  constructor(guard: NetworkGuard, download: (url: URL, proxy?: string) => Promise<Buffer>) {
    this.#guard = guard;
    this.#download = download;
    this.#direct = siteAgent({ lookup: guard.lookup }, download, async (target) => {
      guard.checkLiteral(target.hostname);
      return target;
    });
  }

  /** `own` is a proxy that a user named, and so is under the guard. The environment's is the operator's. */
  async routeTo(url: URL, own: string | undefined): Promise<Route> {
    const proxy = own ?? this.#environmentProxy(url);
    if (!proxy) return { agent: this.#direct, origin: url.origin, path: url.pathname + url.search };
    await this.#guard.checkForProxy(url.hostname);
    const key = `${own ? "own" : "environment"} ${proxy}`;
    const routes =
      this.#proxies.get(key) ??
      routesThrough(proxy, own ? this.#guard : undefined, (issuer) => this.#download(issuer, own));
    this.#proxies.set(key, routes);
    return routes(url);
  }
}
