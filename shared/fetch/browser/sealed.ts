import type { Browser, BrowserContext } from "playwright-core";
import type { BrowserSource } from "../../ports/browser.ts";
import { USER_AGENT } from "../transport.ts";

export type Chromium = Exclude<BrowserSource, { delegate: unknown }>;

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

export async function openBrowser(source: Chromium): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  if ("endpoint" in source) {
    return chromium.connectOverCDP(source.endpoint).catch(() => {
      // The endpoint's URL often holds a token, and the error would repeat it.
      throw new Error("the remote browser could not be reached");
    });
  }
  const launching = chromium.launch({
    executablePath: source.path,
    args: [...(source.args ?? []), ...FLAGS],
    proxy: DEAD_END,
    // Its sandbox does not start as root.
    chromiumSandbox: !source.args && process.getuid?.() !== 0,
    handleSIGINT: false,
    handleSIGTERM: false,
  });
  return launching.catch((error: Error) => {
    const cause = /sandbox/i.test(error.message.split("\n", 3).join()) ? ", since this system denies it a sandbox" : "";
    throw new Error(`the page needs a browser, and ${source.path} did not start${cause}`);
  });
}

/** A context that can reach nothing, and shares no cookie or storage with another. */
export async function sealedContext(browser: Browser): Promise<BrowserContext> {
  const context = await browser.newContext({
    proxy: DEAD_END,
    serviceWorkers: "block",
    acceptDownloads: false,
    userAgent: USER_AGENT,
    reducedMotion: "reduce",
  });
  await context.addInitScript(WITHOUT_UDP);
  return context;
}
