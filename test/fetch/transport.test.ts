import { brotliCompressSync, constants, deflateSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { fetchUrl } from "../../shared/fetch/client.ts";
import { environmentProxy } from "../../shared/fetch/environment-proxy.ts";
import { NetworkGuard } from "../../shared/fetch/network-guard.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

// No name is looked up outside this process.
vi.mock("node:dns", () => ({
  lookup(name, _, callback) {
    const addresses = { "far.test": ["127.0.0.1", "::1"], "mixed.test": ["93.184.216.34", "10.0.0.1"] }[name];
    if (!addresses) return callback(new Error("ENOTFOUND"));
    setImmediate(() => {
      callback(
        null,
        addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 })),
      );
      // The connection is begun, and this process sees its answer only 400 ms later.
      if (name === "far.test") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    });
  },
}));

/** Answers with these bytes as its head. */
const raw = (head: string | Buffer) => (request) =>
  request.socket.end(
    Buffer.concat([Buffer.from(head), Buffer.from("\r\nconnection: close\r\ncontent-length: 2\r\n\r\nok")]),
  );

test.each([
  ["raw UTF-8", "HTTP/1.1 302 Found\r\nLocation: /café?ü", "/caf%C3%A9?%C3%BC"],
  ["raw Latin-1", Buffer.from("HTTP/1.1 302 Found\r\nLocation: /café", "latin1"), "/caf%E9"],
  ["a repeated header", "HTTP/1.1 302 Found\r\nLocation: /a,b\r\nLocation: /a,b", "/a,b"],
  ["200 KB of headers", `HTTP/1.1 302 Found\r\nLocation: /a\r\nContent-Security-Policy: ${"x".repeat(200_000)}`, "/a"],
])("a redirect with %s leads where a browser goes", async (_, head, path) => {
  const site = await serveSite({ "/": raw(head), [path]: "there" });
  expect(await fetchUrl(startVortal().platform, site.url)).toMatchObject({ kind: "page", url: site.url + path });
});

test.each([
  [["text/html; charset=koi8-r", "text/html"], "text/html; charset=koi8-r"],
  [["text/html", "text/html; charset=koi8-r", "*/*"], "text/html; charset=koi8-r"],
  [["text/plain; charset=utf-8", "text/html"], "text/html"],
  [["text/html; charset=koi8-r, text/html"], "text/html; charset=koi8-r"],
])("the types %j are read as %s", async (types, type) => {
  const site = await serveSite({
    "/": raw(["HTTP/1.1 200 OK", ...types.map((each) => `Content-Type: ${each}`)].join("\r\n")),
  });
  expect(await fetchUrl(startVortal().platform, site.url)).toMatchObject({ type });
});

test.each([
  ["gzip", "no trailer", gzipSync("whole").subarray(0, -8)],
  ["gzip", "no last block", gzipSync("whole", { finishFlush: constants.Z_SYNC_FLUSH })],
  ["gzip", "bytes after its end", Buffer.concat([gzipSync("whole"), Buffer.from("\n<!-- cached -->")])],
  ["deflate", "no checksum", deflateSync("whole").subarray(0, -4)],
  ["br", "no last block", brotliCompressSync("whole", { finishFlush: constants.BROTLI_OPERATION_FLUSH })],
])("%s with %s is read", async (coding, _, body) => {
  const site = await serveSite({ "/": reply(200, { "content-encoding": coding }, body) });
  expect(await fetchUrl(startVortal().platform, site.url)).toMatchObject({ body: Buffer.from("whole") });
});

test("a host with IPv4 and IPv6 is reached though it takes over 250 ms to connect", async () => {
  const site = await serveSite({ "/": "far" });
  const { platform } = startVortal({ allowNetworks: ["127.0.0.0/8", "::1"] });
  const url = site.url.replace("127.0.0.1", "far.test");
  expect(await fetchUrl(platform, url, { retries: 0, ignoreRobots: true })).toMatchObject({ kind: "page" });
});

test("a page is asked for as a browser would, under Vortal's name, and a watch of JSON asks for JSON", async () => {
  const site = await serveSite({
    "/": html("Home", "Start"),
    "/api": reply(200, { "content-type": "application/json" }, '{"n": 1}'),
  });
  const { platform, api } = startVortal();
  await fetchUrl(platform, site.url);
  expect(site.requests.at(-1)!.headers).toMatchObject({
    accept: expect.stringMatching(/^text\/html,/),
    "accept-language": "en, *;q=0.5",
    "user-agent": expect.stringMatching(/^Vortal\//),
  });
  const body = { name: "api", url: `${site.url}/api`, values: { n: { json: "$.n" } } };
  await collect(api.results(await api.call("POST /api/watch-drafts/test", { body })));
  expect(site.requests.at(-1)!.headers.accept).toMatch(/^application\/json,/);
});

test("the guard judges a proxy's target by all of its addresses, or else by its name", async () => {
  const guard = new NetworkGuard([]);
  for (const host of ["mixed.test", "10.0.0.1", "[::1]", "intranet", "wiki.corp.internal", "printer.local."])
    await expect(guard.checkForProxy(host), host).rejects.toThrow(/not a public address|private name/);
  await expect(guard.checkForProxy("example.org")).resolves.toBeUndefined();
});

test.each([
  ["example.org", ["http://example.org", "https://a.example.org"], ["http://badexample.org"]],
  [" .Example.org , *.b.org", ["http://a.example.org", "http://example.org", "http://a.b.org"], ["http://c.org"]],
  ["example.org:8080,[::1]:443", ["http://example.org:8080", "https://[::1]"], ["http://example.org", "http://[::1]"]],
  ["10.0.0.0/8,::1,0.0.1", ["http://10.1.2.3", "http://[::1]:8"], ["http://11.0.0.1", "http://a.org"]],
  ["*", ["http://a.org"], []],
])("NO_PROXY=%s", (list, direct, proxied) => {
  for (const environment of [
    { http_proxy: "proxy:3128", NO_PROXY: list },
    { HTTP_PROXY: "http://proxy:3128", no_proxy: list },
  ]) {
    const proxyOf = (url: string) => environmentProxy(environment)(new URL(url));
    expect([...direct, ...proxied].map(proxyOf)).toEqual([
      ...direct.map(() => undefined),
      ...proxied.map(() => "http://proxy:3128"),
    ]);
  }
});

test("a proxy variable that cannot be used is an error that hides its password, and no direct connection", () => {
  const proxyOf = environmentProxy({ HTTPS_PROXY: "socks5://ann:secret@proxy" });
  expect(() => proxyOf(new URL("https://example.org"))).toThrow(/^HTTPS_PROXY must be an HTTP proxy(?!.*secret)/);
  expect(proxyOf(new URL("http://example.org"))).toBeUndefined();
});
