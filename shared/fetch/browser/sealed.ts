import { setMaxListeners } from "node:events";
import type { Browser, BrowserContext } from "playwright-core";
import { type Platform, perPlatform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { USER_AGENT } from "../transport.ts";
import { browserSource, NO_BROWSER } from "./source.ts";

/*
 * Chromium gets no network of its own. Whatever interception does not answer (a WebSocket, a prefetch, the browser's
 * own traffic) is sent to a proxy whose name cannot resolve, and WebRTC may use nothing but that proxy.
 */
const DEAD_END = { server: "http://no-network.invalid", bypass: "<-loopback>" };
const FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-quic",
  "--disable-gpu",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-pings",
];
/** A remote browser was started without those flags, so each page also loses what sends UDP. */
const WITHOUT_UDP = `for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete globalThis[name];`;

const MAX_TABS = 3;
const IDLE_MS = 20 * SECOND;

async function open(): Promise<Browser> {
  const source = browserSource();
  if (!source) throw new Error(NO_BROWSER);
  const { chromium } = await import("playwright-core");
  if ("endpoint" in source) {
    return chromium.connectOverCDP(source.endpoint).catch(() => {
      // The endpoint's URL often holds a token, and the error would repeat it.
      throw new Error("the browser that VORTAL_BROWSER names could not be reached");
    });
  }
  return chromium.launch({
    executablePath: source.path,
    args: FLAGS,
    proxy: DEAD_END,
    // Its sandbox does not start as root.
    chromiumSandbox: process.getuid?.() !== 0,
    handleSIGINT: false,
    handleSIGTERM: false,
  });
}

/** One Chromium for a few pages at a time. It is closed when idle, and when the process stops. */
class Pool {
  readonly #stopping: AbortSignal;
  readonly #line: (() => void)[] = [];
  #browser: Promise<Browser> | undefined;
  #tabs = 0;
  #idle: NodeJS.Timeout | undefined;

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
    stopping.addEventListener("abort", () => this.#closeIfIdle());
  }

  async use<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
    if (this.#tabs < MAX_TABS) this.#tabs++;
    else await new Promise<void>((resolve) => this.#line.push(resolve));
    clearTimeout(this.#idle);
    try {
      const known = this.#browser;
      const usable = await known?.then(
        (browser) => browser.isConnected(),
        () => false,
      );
      if (!usable && this.#browser === known) this.#browser = open();
      return await work(await this.#browser!);
    } finally {
      const next = this.#line.shift();
      if (next) next();
      else this.#tabs--;
      if (this.#stopping.aborted) this.#closeIfIdle();
      else this.#idle = setTimeout(() => this.#closeIfIdle(), IDLE_MS).unref();
    }
  }

  #closeIfIdle(): void {
    if (this.#tabs > 0) return;
    this.#browser?.then((browser) => browser.close()).catch(() => undefined);
    this.#browser = undefined;
  }
}

const poolOf = perPlatform(({ process }) => new Pool(process.stopping));

/** Runs `work` in a new browser context that can reach nothing. `signal` aborts when the time is up or it is done. */
export function withSealedContext<T>(
  platform: Platform,
  timeLimitMs: number,
  work: (context: BrowserContext, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return poolOf(platform).use(async (browser) => {
    const context = await browser.newContext({
      proxy: DEAD_END,
      serviceWorkers: "block",
      acceptDownloads: false,
      userAgent: USER_AGENT,
    });
    const end = new AbortController();
    setMaxListeners(0, end.signal);
    let timer: NodeJS.Timeout | undefined;
    // A script that loops for ever would hang any call into its page.
    const timeUp = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, timeLimitMs, new Error(`the page was not ready in ${timeLimitMs / SECOND} s`));
    });
    try {
      await context.addInitScript(WITHOUT_UDP);
      return await Promise.race([work(context, end.signal), timeUp]);
    } finally {
      clearTimeout(timer);
      end.abort();
      await context.close();
    }
  });
}
