import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fetchUrl } from "../../shared/fetch/client.ts";
import { NetworkGuard } from "../../shared/fetch/network-guard.ts";
import { parseRobots } from "../../shared/fetch/robots-rules.ts";
import { reply, serveSite } from "../support/site.ts";
import { startVortal } from "../support/vortal.ts";

const gapsOf = (requests: { at: number }[]) => requests.slice(1).map(({ at }, i) => at - requests[i].at);

test("the guard allows public addresses only, however a private one is spelled", () => {
  const guard = new NetworkGuard([]);
  const inside =
    "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1::";
  expect(inside.split(" ").filter((address) => guard.allows(address))).toEqual([]);
  expect(["93.184.216.34", "2606:4700::1"].every((address) => guard.allows(address))).toBe(true);
  expect(
    ["10.0.0.9", "::ffff:10.0.0.9", "10.0.1.9"].map((address) => new NetworkGuard(["10.0.0.0/24"]).allows(address)),
  ).toEqual([true, true, false]);
});

test.for(["127.0.0.1", "localhost", "2130706433", "0x7f.1"])(
  "loopback is refused as %s, before any request",
  async (host) => {
    const site = await serveSite({ "/": "secret" });
    const { platform } = startVortal({ allowNetworks: [] });
    expect(await fetchUrl(platform, site.url.replace("127.0.0.1", host))).toMatchObject({
      kind: "refused",
      by: "network-guard",
    });
    expect(site.requests).toEqual([]);
  },
);

test("a login header goes to its own origin and not through a redirect to another", async () => {
  const other = await serveSite({ "/": "arrived" }, "127.0.0.2");
  const site = await serveSite({
    "/": reply(302, { location: "/next" }),
    "/next": reply(302, { location: other.url }),
  });

  await fetchUrl(startVortal().platform, site.url, { headers: { cookie: "session=1" } });

  expect(site.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, "session=1", "session=1"]);
  expect(other.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
  expect(other.requests[1].headers["user-agent"]).toMatch(/^Vortal\/\d/);
});

test.for([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
] as const)("a body in %s is unpacked", async ([coding, compress]) => {
  const site = await serveSite({ "/": reply(200, { "content-encoding": coding }, compress("hello")) });
  expect(await fetchUrl(startVortal().platform, site.url)).toMatchObject({ body: Buffer.from("hello") });
});

test("a dropped or truncated answer is tried again, and a stalled one is given up in time", async () => {
  let asked = 0;
  const site = await serveSite({
    "/flaky": (_, response) =>
      asked++ === 0
        ? response.writeHead(200, { "content-length": 99 }).write("half", () => response.destroy())
        : response.end("whole"),
    "/stalled": (_, response) => response.write("a"),
    "/loop": reply(302, { location: "/loop" }),
  });
  const { platform } = startVortal();
  expect(await fetchUrl(platform, `${site.url}/flaky`)).toMatchObject({ body: Buffer.from("whole") });
  expect(await fetchUrl(platform, `${site.url}/stalled`, { timeLimitMs: 100, retries: 0 })).toMatchObject({
    kind: "failing",
    reason: /no complete answer/,
  });
  expect(await fetchUrl(platform, `${site.url}/loop`)).toMatchObject({
    kind: "failing",
    reason: "more than 10 redirects",
  });
});

test("a host keeps its pace across processes that share a store", async () => {
  const site = await serveSite({ "*": "page" });
  const first = startVortal({ delayMs: 60 }).platform;
  const second = startVortal({ delayMs: 60 }, first).platform;

  const fetched = await Promise.all(
    [first, second, first, second].map((platform, i) => fetchUrl(platform, `${site.url}/${i}`)),
  );

  expect(fetched.map(({ kind }) => kind)).toEqual(Array(4).fill("page"));
  expect(Math.min(...gapsOf(site.requests))).toBeGreaterThanOrEqual(60);
});

test("a Crawl-delay longer than the pace is kept", async () => {
  const site = await serveSite({ "/robots.txt": reply(200, {}, "User-agent: vortal\nCrawl-delay: 0.2"), "*": "page" });
  const { platform } = startVortal();
  await Promise.all([1, 2, 3].map((page) => fetchUrl(platform, `${site.url}/${page}`)));
  expect(Math.min(...gapsOf(site.requests))).toBeGreaterThanOrEqual(200);
});

test.for([
  ["a byte-order mark", Buffer.from("\ufeffUser-agent: *\nDisallow: /a"), "/a", "/b"],
  ["bytes that are not UTF-8", Buffer.from("# caf\xe9\nUser-agent: *\nDisallow: /a", "latin1"), "/a", "/b"],
  ["a rule for queries", Buffer.from("User-agent: *\nDisallow: /*?"), "/a?b=1", "/a"],
  ["a group of its own", Buffer.from("User-agent: *\nDisallow: /\nUser-agent: Vortal/2\nDisallow: /a"), "/a", "/b"],
] as const)("robots.txt with %s is read", ([, file, barred, allowed]) => {
  const { allows } = parseRobots("http://example.org", file);
  expect([barred, allowed].map((path) => allows(new URL(path, "http://example.org")))).toEqual([false, true]);
});

test("a slow store delays a request but does not stop it", async () => {
  const site = await serveSite({ "/": "page" });
  const { platform } = startVortal({ delayMs: 10 });
  const swap = platform.table.swap.bind(platform.table);
  platform.table.swap = (...given) => sleep(400).then(() => swap(...given));
  expect(await fetchUrl(platform, site.url, { ignoreRobots: true })).toMatchObject({ kind: "page" });
});
