import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { reply, serveSite } from "../support/site.ts";
import { watching } from "../watch/support.ts";
import { startRemoteBrowser } from "./support/remote-browser.ts";

const SHELL = `<div id="rate">Loading</div><script src="/app.js"></script>`;
const APP = reply(
  200,
  { "content-type": "text/javascript" },
  `fetch("/rate").then((it) => it.text()).then((text) => { rate.textContent = text; })`,
);
const values = { rate: { css: "#rate" } };

test("a page that needs scripts and a login is read, and a failing request of its own is no change", async () => {
  const { site, see } = await watching({ browser: true, values, cookie: "id=ann" });
  Object.assign(site.pages, { "/app.js": APP, "/rate": "61" });
  expect(await see(SHELL)).toMatchObject({ state: "ok", values: { rate: { number: "61" } } });
  expect(site.requests.at(-1)).toMatchObject({
    path: "/rate",
    headers: { cookie: "id=ann", "user-agent": expect.stringMatching(/^Vortal/) },
  });
  site.pages["/rate"] = reply(503);
  expect(await see()).toMatchObject({ state: "failing", alerts: [] });
});

test.each(["its own", "a remote"])(
  "in %s Chromium, a page has no way to an address that the guard refuses",
  async (which) => {
    if (which === "a remote") vi.stubEnv("VORTAL_BROWSER", await startRemoteBrowser());
    onTestFinished(() => void vi.unstubAllEnvs());
    const reached: string[] = [];
    const tcp = createServer((socket) => reached.push("tcp") && socket.destroy());
    const udp = createSocket("udp4").on("message", () => reached.push("udp"));
    await Promise.all([once(tcp.listen(0, "127.0.0.2"), "listening"), once(udp.bind(0, "127.0.0.2"), "listening")]);
    onTestFinished(() => void [tcp.close(), udp.close()]);
    const barred = `127.0.0.2:${(tcp.address() as AddressInfo).port}`;
    const other = await serveSite({ "/open": reply(200, { "access-control-allow-origin": "*" }, "fine") });
    const { see } = await watching({ browser: true, values, cookie: "id=ann" }, { allowNetworks: ["127.0.0.1/32"] });
    other.pages["/hop"] = reply(302, { location: `http://${barred}/` });
    const page = `<div id="rate"></div>
    ${["prefetch", "preconnect", "prerender", "stylesheet", "icon"].map((rel) => `<link rel="${rel}" href="http://${barred}/${rel}">`).join("")}
    <script type="speculationrules">{"prefetch": [{"urls": ["http://${barred}/soon"]}]}</script>
    <img src="http://${barred}/i"><iframe src="http://${barred}/f"></iframe>
    <script>
      const tries = [
        () => fetch("http://${barred}/"), () => fetch("${other.url}/hop"), () => new WebSocket("ws://${barred}/"),
        () => new EventSource("http://${barred}/"), () => navigator.sendBeacon("http://${barred}/"), () => open("http://${barred}/"),
        () => new Worker(URL.createObjectURL(new Blob(['new WebSocket("ws://${barred}/"); new WebTransport("https://127.0.0.2:${udp.address().port}/")']))),
        ...[() => window, () => document.body.appendChild(document.createElement("iframe")).contentWindow].map((realm) => async () => {
          const peer = new (realm().RTCPeerConnection)({ iceServers: [{ urls: "stun:127.0.0.2:${udp.address().port}" }] });
          peer.createDataChannel("a");
          await peer.setLocalDescription();
        }),
      ];
      Promise.allSettled(tries.map(async (it) => it())).then(() => fetch("${other.url}/open")).then((it) => it.text()).then((text) => { rate.textContent = text; });
    </script>`;
    // A browser that has only just started can miss its first check. What any check reaches still counts below.
    await expect
      .poll(() => see(page), { timeout: 120_000 })
      .toMatchObject({ state: "ok", values: { rate: { text: "fine" } } });
    expect(reached).toEqual([]);
    expect(other.requests.map(({ headers }) => headers.cookie).filter(Boolean)).toEqual([]);
  },
);
