import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { clientOptions } from "../../shared/adapters/aws/client-options.ts";
import { BROWSER_SECRET, secretsPathOf } from "../../shared/adapters/aws/deployment.ts";
import { parameterSecrets } from "../../shared/adapters/aws/parameter-secrets.ts";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { reply, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { ROUTES, serveHandbook, wordOf } from "./support/handbook.ts";
import { SIGN_IN, serveMembers } from "./support/members-site.ts";
import { startRemoteBrowser } from "./support/remote-browser.ts";
import { useStack } from "./support/stack.ts";

test.each(["embedded", "on AWS"])(
  "a single-page app is crawled whole and searched with default settings, %s",
  async (where) => {
    const site = await serveHandbook();
    const folder = temporaryFolder();
    const store = where === "embedded" ? ["--data", join(folder, "data")] : (await useStack()).args;
    const vortal = async (...args: string[]) => (await runCommand([...args, ...store, "--json"])).lines[0];
    writeFileSync(join(folder, "topic.yaml"), `name: handbook\nseeds: [${site.url}]`);

    const crawl = await vortal("crawl", join(folder, "topic.yaml"), ...(where === "embedded" ? ON_LOOPBACK : []));

    expect(crawl).toMatchObject({ fetched: ROUTES, indexed: ROUTES, failed: 0 });
    for (const berth of [1, 57, ROUTES - 1]) {
      const { hits } = await vortal("search", "handbook", wordOf(berth));
      expect(hits[0]).toMatchObject({ url: `${site.url}/berths/${berth}`, title: `Berth ${berth}` });
    }
    const assets = site.paths().filter((path) => path.startsWith("/assets/"));
    expect(assets.length).toBeGreaterThanOrEqual(3);
    expect(new Set(assets).size).toBe(assets.length);
  },
  600_000,
);

test("on AWS a page is rendered with its cookies and a form login is renewed, in the function's Chromium or a remote one", async () => {
  const { args, endpoint } = await useStack();
  const page = `<div id="app"></div><script>fetch("/who").then((it) => it.text()).then((who) => {
    app.textContent = who + (window.gc ? " in the remote browser" : " in its own browser");
  })</script>`;
  const site = await serveSite({
    "/": reply(200, { "content-type": "text/html", "set-cookie": "id=ann; HttpOnly" }, page),
    "/who": ({ headers }, response) => response.end(headers.cookie),
  });
  const read = async () => (await runCommand(["read", site.url, ...args, "--json"])).lines[0];
  expect(await read()).toMatchObject({ text: "id=ann in its own browser" });

  const members = await serveMembers();
  const [file, picture] = ["watch.yaml", "members.jpg"].map((name) => join(temporaryFolder(), name));
  const watch = async (...words: string[]) => (await runCommand(["watch", ...words, ...args, "--json"])).lines[0];
  writeFileSync(file, JSON.stringify({ name: "members", url: `${members.url}/account`, every: "30d", steps: SIGN_IN }));
  await watch("add", file);
  onTestFinished(() => watch("remove", "members"));
  expect(await watch("check", "members")).toMatchObject({ state: "ok" });
  await watch("screenshot", "members", "-o", picture);
  expect(readFileSync(picture).toString("hex", 0, 3)).toBe("ffd8ff");

  const secrets = parameterSecrets(secretsPathOf("vortal"), { ...clientOptions("deploy"), endpoint });
  await secrets.set(BROWSER_SECRET, await startRemoteBrowser("--js-flags=--expose-gc"));
  onTestFinished(() => secrets.delete(BROWSER_SECRET));
  await expect.poll(read, { timeout: 90_000 }).toMatchObject({ text: "id=ann in the remote browser" });
  members.expire();
  expect(await watch("check", "members")).toMatchObject({ state: "ok", changed: false, alerts: [] });
  expect(members.state.signIns).toBe(2);
});
