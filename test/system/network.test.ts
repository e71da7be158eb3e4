import { X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { freePort } from "../support/free-port.ts";
import { DOCUMENTATION } from "../support/nginx.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { type Certificate, certify, serveProxy, serveTls } from "./support/servers.ts";

const PASSWORD = "zq7marker9xw";
const MANUAL = `root ${DOCUMENTATION["postgresql-doc-15"]};`;
const PAGE = `location = /robots.txt { return 404; } location / { return 200 '<title>Tern</title><p>A tern dives'; }`;

/** The command on a store of its own. An object among its arguments is written to a file. */
function command(env: Record<string, string> = {}, allowed = "127.0.0.0/8") {
  const data = temporaryFolder();
  const fileOf = (settings: object) => {
    writeFileSync(join(data, "settings.yaml"), JSON.stringify(settings));
    return join(data, "settings.yaml");
  };
  return (...args: (string | object)[]) =>
    runCommand(
      [
        ...args.map((arg) => (typeof arg === "string" ? arg : fileOf(arg))),
        "--json",
        "--data",
        data,
        "--allow-network",
        allowed,
        "--delay",
        "0s",
      ],
      { VORTAL_MODEL: "none", ...env },
    );
}

/** A plain site that notes who connects to it. */
async function serveWatching(host?: string) {
  const clients = new Set<string>();
  const body = `${html("Brass bell", "A brass bell", ["/more"])}<h1>Brass bell</h1><p class=price>$40.00</p><button>Add to cart</button>`;
  const answer = (request, response) => {
    clients.add(request.socket.remoteAddress);
    reply(request.url === "/robots.txt" ? 404 : 200, { "content-type": "text/html" }, body)(request, response);
  };
  return { ...(await serveSite({ "*": answer, "/robots.txt": answer }, host)), clients: () => [...clients] };
}

test.each(["directly", "through HTTPS_PROXY"])("a manual is crawled over TLS and HTTP/2, %s", async (way) => {
  const root = certify("root");
  const site = await serveTls(certify("site", { issuer: root, host: "127.0.0.1" }), MANUAL);
  const proxy = way === "directly" ? undefined : await serveProxy(`ann:${PASSWORD}`);
  const vortal = command({ NODE_EXTRA_CA_CERTS: root.pem, ...(proxy && { HTTPS_PROXY: proxy.url }) });
  const crawl = {
    include: ["/index.html", "/sql-commands.html", "/sql-{create,drop}*"],
    exclude: "/sql-createrole.html",
  };
  const { lines } = await vortal("crawl", { name: "pg", seeds: [`${site.url}/index.html`], crawl });
  expect(lines[0].failed).toBe(0);
  expect(lines[0].indexed).toBeGreaterThan(80);
  expect((await vortal("search", "pg", "create index")).lines[0].hits[0].url).toBe(`${site.url}/sql-createindex.html`);
  expect(site.clients()).toEqual([`${proxy?.from ?? "127.0.0.1"} HTTP/2.0`]);
});

test("over HTTP/2 too, a cookie check and a raw UTF-8 redirect lead to the page", async () => {
  const root = certify("root");
  const site = await serveTls(
    certify("site", { issuer: root, host: "127.0.0.1" }),
    `location = /robots.txt { return 404; }
     location = / { add_header Set-Cookie "a=é"; add_header Set-Cookie "b=2"; return 302 /café; }
     location = /café { return 200 '<meta charset=utf-8><title>$http_cookie</title><p>Coffee'; }`,
  );
  expect((await command({ NODE_EXTRA_CA_CERTS: root.pem })("read", site.url)).lines).toMatchObject([
    { title: "a=é; b=2" },
  ]);
});

test("a missing intermediate certificate is fetched, but only a chain to a trusted root is believed", async () => {
  const authority = await serveSite({});
  const publish = (path: string, { pem }: Certificate) => {
    authority.pages[path] = reply(200, {}, new X509Certificate(readFileSync(pem)).raw);
    return authority.url + path;
  };
  const under = (name: string, issuer: Certificate, host?: string) =>
    certify(name, { issuer, host, issuerUrl: publish(`/${name}`, issuer) });
  const [root, stranger] = [certify("root"), certify("stranger")];
  const middle = under("lower", under("upper", root));
  const leaves = [
    under("good", middle, "127.0.0.1"),
    under("misnamed", middle, "127.0.0.2"),
    under("strangers", stranger, "127.0.0.1"),
    under("strangers-too", under("strangers-middle", stranger), "127.0.0.1"),
    certify("unsaid", { issuer: middle, host: "127.0.0.1" }),
  ];
  const sites = [];
  for (const leaf of leaves) sites.push(await serveTls(leaf, PAGE));
  const proxy = await serveProxy(`ann:${PASSWORD}`);
  for (const env of [{}, { http_proxy: proxy.url }]) {
    const { stdout, stderr } = await command({ NODE_EXTRA_CA_CERTS: root.pem, ...env })(
      "read",
      ...sites.map(({ url }) => url),
    );
    const said = sites.map(({ url }) => `${stdout}${stderr}`.split("\n").find((line) => line.includes(url)));
    const remedy = /intermediate certificate.*NODE_EXTRA_CA_CERTS/;
    [/A tern dives/, /does not match/, remedy, remedy, remedy].forEach(
      (words, i) => void expect(said[i]).toMatch(words),
    );
  }
  expect(sites.slice(1).flatMap((site) => site.clients())).toEqual([]);
});

test("http_proxy serves all but the hosts in no_proxy, and the guard still refuses the target", async () => {
  const proxy = await serveProxy(`ann:${PASSWORD}`);
  const [far, near, barred] = [
    await serveWatching("127.0.0.2"),
    await serveWatching("127.0.0.3"),
    await serveWatching(),
  ];
  const vortal = command({ http_proxy: proxy.url, no_proxy: "example.org, 127.0.0.3" }, "127.0.0.2/31");
  far.pages["/out"] = reply(302, { location: barred.url.replace("127.0.0.1", "localhost") });
  const { stdout } = await vortal("read", far.url, near.url, barred.url, `${far.url}/out`);
  expect([far.clients(), near.clients(), barred.clients()]).toEqual([[proxy.from], ["127.0.0.1"], []]);
  expect(stdout.match(/is not a public address/g)).toHaveLength(2);
  expect(far.requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([]);
});

test("a topic, a watch and a price watch each use their own proxy, and keep its password through a save", async () => {
  const proxy = await serveProxy(`ann:${PASSWORD}`);
  const [site, other] = [await serveWatching(), await serveWatching()];
  const vortal = command();
  for (const address of [proxy.url, proxy.shown]) {
    const crawled = await vortal("crawl", { name: "it", seeds: [site.url], crawl: { proxy: address } }, "--refresh");
    expect(crawled.lines).toMatchObject([{ failed: 0, fetched: 2 }]);
    await vortal("watch", "add", { name: "it", url: site.url, proxy: address });
    expect((await vortal("watch", "check", "it")).lines).toMatchObject([{ state: "ok" }]);
    await vortal("price", "add", {
      name: "it",
      product: "Brass bell",
      urls: [site.url],
      discover: "never",
      proxy: address,
    });
    await vortal("price", "check", "it");
    const shown = await vortal("price", "show", "it");
    expect(shown.lines[0].offers).toMatchObject([{ amount: "40.00" }]);
    expect(shown.stdout + (await vortal("topic", "show", "it")).stdout).not.toContain(PASSWORD);
  }
  await vortal("read", other.url);
  expect([site.clients(), other.clients()]).toEqual([[proxy.from], ["127.0.0.1"]]);
});

test("a proxy that is private, refuses the login or is not there is named as the cause", async () => {
  const proxy = await serveProxy(`ann:${PASSWORD}`);
  const site = await serveWatching("127.0.0.2");
  const reasonWith = async (address: string, url = site.url, allowed?: string) => {
    const vortal = command({}, allowed);
    await vortal("watch", "add", { name: "it", url, proxy: address });
    return (await vortal("watch", "check", "it")).stdout;
  };
  expect(await reasonWith(proxy.url, site.url, "127.0.0.2")).toContain("127.0.0.1 is not a public address");
  expect(await reasonWith(proxy.shown)).toContain("the proxy refused the login");
  expect(await reasonWith(proxy.shown, site.url.replace("http", "https"))).toContain("the proxy refused the login");
  expect(await reasonWith(`127.0.0.1:${await freePort()}`)).toContain("is out of reach");
  expect(site.clients()).toEqual([]);
});
