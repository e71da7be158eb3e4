import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { allRoutes } from "../../shared/api/routes.ts";
import { ON_LOOPBACK, runCommand, startServe } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { behindLogin, html, reply, serveSite } from "../support/site.ts";
import { serveApi, settle, startVortal, temporaryFolder } from "../support/vortal.ts";

const SECRET = "zq7marker9xw";
const LOGIN = `ann:${SECRET}`;
const withLogin = (url: string) => url.replace("//", `//${LOGIN}@`);

/** Each place where the marker stands, plain or as a header would carry it, with the words around it. */
function leaksIn(outputs: [where: string, text: string][]) {
  const marker = new RegExp(`.{0,60}(${SECRET}|${btoa(LOGIN).slice(0, 20)})`, "i");
  return [
    ...new Set(
      outputs.flatMap(
        ([where, text]) =>
          marker
            .exec(text)
            ?.slice(0, 1)
            .map((it) => `${where}: ${it}`) ?? [],
      ),
    ),
  ];
}

/** A shop behind a login, which also takes a webhook's posts. */
async function serveShop() {
  const offer = (price: number) =>
    behindLogin(
      LOGIN,
      `<title>Brass bell</title><h1>Brass bell</h1><p class=price>$${price}.00</p><button>Add to cart</button>`,
    );
  const posted: string[] = [];
  const site = await serveSite({
    "/": behindLogin(LOGIN, html("Bells", "Brass bells for ships", ["/bell", "/moved"])),
    "*": (request, response) => {
      const { pathname } = new URL(request.url, site.url);
      response.setHeader("set-cookie", `visit=${SECRET}`);
      (request.headers["proxy-authorization"] && site.pages[pathname] ? site.pages[pathname] : reply(404))(
        request,
        response,
      );
    },
    "/bell": offer(40),
    "/bell-too": offer(45),
    "/hook": behindLogin(LOGIN, async (request, response) => response.end(String(posted.push(await text(request))))),
    "/moved": (request, response) => reply(302, { location: withLogin(`${site.url}/bell-too`) })(request, response),
  });
  return { ...site, posted, lower: () => Object.assign(site.pages, { "/bell": offer(35) }) };
}

test("no secret that the API is given is in a reply, log, alert, feed, backup or job", async () => {
  const site = await serveShop();
  const { platform } = startVortal();
  const { mails, env } = await serveMail();
  const outputs: [string, string][] = [];
  platform.log = (_, message, fields) => outputs.push(["log", JSON.stringify([message, fields])]);
  const put = platform.blobs.put.bind(platform.blobs);
  platform.blobs.put = (key, bytes) => {
    outputs.push([`blob ${key.replace(/[\da-f]{16}/g, "")}`, Buffer.from(bytes).toString()]);
    return put(key, bytes);
  };
  const send = serveApi(platform, { everyoneIsAdmin: true });

  /** Gives the reply or, for a job, its results. */
  async function ask(operation: string, body?: unknown, status: number | null = 200) {
    const [method, path] = operation.split(" ");
    const response = await send(path, { method, body: JSON.stringify(body) });
    const text = await response.text();
    outputs.push([operation, text]);
    if (status) expect(response.status, `${operation} ${text}`).toBe(status);
    const answer = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : {};
    if (!answer.job) return answer;
    await settle(platform);
    const results = [];
    for (let page = 0; page !== undefined; ) {
      const status = await ask(`GET /api/jobs/${answer.job}?page=${page}`);
      outputs.push([operation, outputs.pop()[1]]);
      results.push(...status.results);
      page = status.nextPage;
    }
    return results;
  }

  const [home, bell, absent] = ["/", "/bell", "/absent"].map((path) => withLogin(site.url + path));
  const broken = `http://${LOGIN}#@127.0.0.1/`;
  const smtpUrl = env.VORTAL_SMTP_URL.replace(/\/\/(.*@)?/, `//${LOGIN}@`);
  const hook = { name: "erp", url: withLogin(`${site.url}/hook`), key: `${SECRET}-and-more` };
  await ask("POST /api/alerts/webhooks", hook);
  await ask("POST /api/alerts/webhooks", { name: "chat", format: "slack", url: `${site.url}/${SECRET}` });
  await ask("POST /api/alerts/settings", { smtpUrl, recipients: ["ann@example.org", "erp", "chat"] });
  await ask("POST /api/alerts/test", {});

  await ask("PUT /api/provider", { provider: "brave", url: site.url, key: SECRET });
  await ask("POST /api/provider/test", { query: "bell" });
  await ask("PUT /api/provider", { provider: "searxng", url: home });
  await ask("POST /api/provider/test", { query: "bell" });
  expect(site.requests.at(-1).headers.authorization).toBe(`Basic ${btoa(LOGIN)}`);

  // The shop stands in for a proxy too.
  const proxy = withLogin(site.url);
  const login = { headers: { "x-key": SECRET }, cookie: `session=${SECRET}` };
  const topic = { name: "it", public: true, seeds: [home, absent], crawl: { ...login, proxy } };
  await ask("POST /api/topics", topic);
  await ask("POST /api/topics/it/crawl", {});
  await settle(platform);
  await ask("POST /api/topics/it/saved-searches", { name: "it", q: "brass" });
  await ask("POST /api/topics/it/why", { url: absent });
  expect(await ask("POST /api/topic-trials", { definition: topic, url: bell })).toMatchObject([
    { title: "Brass bell" },
  ]);
  await ask("POST /api/seeds", { topic: { ...topic, positive: ["bell"] } }, null);

  const sources = [
    { kind: "file", id: "archived", type: "text/plain", base64: btoa("A bell"), url: `${home}archived` },
    ...[bell, absent, withLogin(`${site.url}/moved`)].map((url) => ({ kind: "url", id: url, url })),
    { kind: "record", id: `${home}record`, title: "", text: "Brass polish", url: `${home}record` },
  ];
  expect(await ask("POST /api/topics/it/documents", { sources })).toMatchObject([{ indexed: 4 }]);
  for (const path of ["read", "samples", "prices/read"]) await ask(`POST /api/${path}`, { sources });
  await ask("POST /api/rate", { query: "bell", sources });
  await ask("POST /api/topics/it/saved-searches/check", {});
  await ask("POST /api/topics/it/marks", { id: bell, onTopic: true });

  const watch = { name: "it", url: bell, ...login, proxy };
  await ask("POST /api/watch-drafts/validate", watch);
  expect(await ask("POST /api/watch-drafts/test", watch)).toMatchObject([{ state: "ok" }]);
  await ask("POST /api/watch-drafts/copy", watch);
  const typing = { name: "typing", url: absent, body: `word=${SECRET}`, steps: [{ fill: "#word", value: SECRET }] };
  await ask("POST /api/watch-drafts/validate", typing);
  await ask("POST /api/watch-drafts/test", typing);
  await ask("POST /api/watches", [watch, { name: "gone", url: absent }, typing]);
  await ask("GET /api/watches/typing");
  const prices = { name: "it", product: "Brass bell", discover: "never", below: "38 USD", convertTo: "EUR", proxy };
  await ask("POST /api/prices", { ...prices, urls: [bell, absent], exclude: [`${home}x`], ratesUrl: `${home}rates` });
  await ask("POST /api/prices/it/shops", { url: `${home}bell-too` });
  for (const change of [() => {}, site.lower]) {
    change();
    await ask("POST /api/watch-checks", { names: ["it", "gone"] });
    await ask("POST /api/prices/it/check", {});
  }
  expect((await ask("GET /api/prices/it")).offers[0]).toMatchObject({ amount: "35.00" });
  await ask(`DELETE /api/prices/it/shops?${new URLSearchParams({ url: `${home}never` })}`, undefined, null);

  const notification_urls = [`ntfy://${LOGIN}@${new URL(site.url).host}/${SECRET}`, `pover://${SECRET}@${SECRET}`];
  const moving = [
    { url: absent, title: absent, headers: { key: SECRET, "a b": SECRET, c: `{{ ${SECRET} }}` }, notification_urls },
    { url: absent, method: "POST", body: SECRET, include_filters: ["p"] },
    { url: broken },
    { url: `${home}{{ now }}` },
  ];
  const jobs = [
    { url: absent, cookies: { a: SECRET }, http_proxy: proxy, enabled: false },
    { command: `curl -u ${LOGIN}` },
  ];
  const files = [
    JSON.stringify({ watching: { ...moving.map((it) => ({ ...it, paused: true })) } }),
    JSON.stringify(jobs, null, 1),
  ];
  for (const text of files) for (const dryRun of [true, false]) await ask("POST /api/watch-imports", { text, dryRun });

  const refused = [
    ["POST /api/watch-imports", { text: `url: ${home}\ncookies: {a: "${SECRET}` }],
    ["POST /api/watch-imports", { text: `url: ${home}\ndata: *${SECRET}` }],
    ["POST /api/watch-imports", { text: `{"watching": {"a": {"body": ${SECRET}}}}` }],
    ["POST /api/topics", { name: "it", seeds: [broken, `${LOGIN}@127.0.0.1`, `ftp://${LOGIN}@127.0.0.1/`] }],
    ["POST /api/topics", { name: "it", crawl: { proxy: broken } }],
    ["POST /api/watches", { ...watch, proxy: `socks5://${LOGIN}@127.0.0.1` }],
    ["POST /api/read", { sources: [{ kind: "url", id: broken, url: broken }] }],
    ["POST /api/watches", { name: "it", url: broken }],
    ["POST /api/watches", { ...watch, steps: [{ fill: "#word", [SECRET]: 1 }, { goto: bell }, `enter ${SECRET}`] }],
    ["POST /api/watches", { ...watch, headers: { "x-key": `${SECRET}\n\0` } }],
    ["POST /api/prices", { ...prices, urls: [broken] }],
    ["PUT /api/provider", { provider: "searxng", url: broken, key: `${SECRET} x` }],
    ["POST /api/alerts/webhooks", { ...hook, url: broken }],
    ["POST /api/alerts/settings", { smtpUrl: broken }],
    ["POST /api/alerts/settings", { recipients: [hook.url] }],
    ["POST /api/watches", { ...watch, notify: [`${site.url}/${SECRET}`] }],
  ];
  for (const [operation, body] of refused) await ask(operation, body, 400);

  const id = encodeURIComponent(bell);
  for (const operation of Object.keys(await allRoutes()).filter((it) => it.startsWith("GET"))) {
    const path = operation.replace("{version}", "1").replace(/\{\w+\}/g, "it");
    for (const format of ["json", "csv", "atom"])
      await ask(`${path}?like=${id}&id=${id}&format=${format}`, undefined, null);
  }
  const parts = (await ask("POST /api/export")).map((part) => Buffer.from(part, "base64"));
  outputs.push(["backup", gunzipSync(Buffer.concat(parts)).toString()]);

  expect(mails[0].login).toBe(LOGIN);
  for (const { subject, text, html } of mails) outputs.push(["mail", subject + text + html]);
  for (const body of site.posted) outputs.push(["webhook", body]);
  expect(leaksIn(outputs)).toEqual([]);
  // The test, the saved search, the watch and the price.
  expect([mails.length, site.posted.length]).toEqual([4, 4]);
}, 60_000);

test("no secret that a command is given is in what it prints", async () => {
  const site = await serveShop();
  const folder = temporaryFolder();
  const [home, bell, absent] = ["/", "/bell", "/absent"].map((path) => withLogin(site.url + path));
  const file = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const closed = `${LOGIN}@127.0.0.1:1`;
  const server = await startServe(["--data", folder, ...ON_LOOPBACK], {
    VORTAL_SMTP_URL: `smtp://${closed}`,
    VORTAL_SEARXNG_URL: home,
    VORTAL_BROWSER: `ws://${closed}/?token=${SECRET}`,
  });
  onTestFinished(() => server.stop());
  const remote = ["--server", server.url, "--token", server.token];
  const topic = file("topic.yaml", `name: it\npositive: [bell]\nseeds: [${home}, ${absent}]`);
  const commands = [
    [0, "crawl", topic, ...remote],
    [2, "add", "it", bell, `@${file("list.txt", absent)}`, `ftp://${closed}/`, ...remote],
    [2, "crawl", file("bad.yaml", `name: it\nseeds: [${home}\ncookie: "${SECRET}`), ...remote],
    [0, "watch", "test", file("watch.yaml", `name: it\nurl: ${bell}\nbrowser: true`), ...remote],
    [0, "price", "add", file("price.yaml", `name: it\nproduct: Brass bell\nurls: [${bell}, ${absent}]`), ...remote],
    [0, "provider", ...remote],
    [1, "alert", "test", "ann@example.org", ...remote],
    [1, "topic", "list", "--server", server.url, "--token", SECRET],
    [2, "topic", "list", "--server", server.url, "--token", `${SECRET}\n.`],
    [2, "topic", "list", "--server", `http://${closed}`],
    [2, "topic", "list", "--server", closed],
    [1, "topic", "list", "--database", `postgres://${closed}/vortal`],
    [0, "--help"],
  ];
  const outputs: [string, string][] = [];
  for (const [expected, ...args] of commands) {
    const env = args[0] === "--help" ? { VORTAL_TOKEN: SECRET, VORTAL_DATABASE: `postgres://${closed}` } : {};
    const { status, stdout, stderr } = await runCommand(args, env);
    expect.soft(status, `${args.join(" ")}\n${stderr}`).toBe(expected);
    outputs.push([args.slice(0, 2).join(" "), stdout + stderr]);
  }
  const { stdout, stderr } = await server.stop();
  expect(leaksIn([...outputs, ["serve", stdout + stderr]])).toEqual([]);
}, 90_000);
