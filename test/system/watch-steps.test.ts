import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { answerDelegated } from "../../shared/fetch/browser/delegate.ts";
import { renderVisit } from "../../shared/fetch/browser/render.ts";
import { DAY } from "../../shared/text/duration.ts";
import { chunkKeys, partitionOf } from "../../shared/watch/history/parts.ts";
import { sweepWatches } from "../../shared/watch/history/retention.ts";
import { listVersions } from "../../shared/watch/history/versions.ts";
import { getWatch } from "../../shared/watch/store.ts";
import { reply, serveSite } from "../support/site.ts";
import { startVortal, travel } from "../support/vortal.ts";
import { watching } from "../watch/support.ts";
import { PASSWORD, SIGN_IN, serveMembers } from "./support/members-site.ts";
import { startRemoteBrowser } from "./support/remote-browser.ts";

const values = { balance: { css: "#balance" } };
const quiet = { state: "ok", changed: false, alerts: [] };
const balanceOf = (number: string) => ({ state: "ok", values: { balance: { number } } });

test("a form login is kept while it lasts and renewed with no false alert, and its password is nowhere", async () => {
  const { url, state, expire, page } = await serveMembers();
  const { see, save, history, api, params, platform } = await watching({ url: `${url}/account`, steps: SIGN_IN });
  expect(await see()).toMatchObject({ state: "ok", alerts: [] });
  expect(await see()).toMatchObject(quiet);
  expect(state.signIns).toBe(1);

  expire();
  expect(await see()).toMatchObject(quiet);
  expect(state.signIns).toBe(2);

  // This time the site ends the session with no form to show for it.
  expire();
  const { signedOut } = state;
  state.signedOut = (request, response) =>
    (request.headers.cookie ? page("<h1>Account</h1><p>Your visit has ended.</p>") : signedOut)(request, response);
  expect(await see()).toMatchObject(quiet);
  expect(await history()).toHaveLength(1);

  state.balance = 25;
  expect((await see()).alerts).toHaveLength(1);
  const [latest] = await history();
  expect(latest.difference.filter(({ kind }) => kind !== "same").map(({ text }) => text)).toEqual(["10", "25"]);

  const version = { params: { ...params, version: latest.version } };
  const picture = await api.request("GET /api/watches/{watch}/history/{version}/screenshot", version);
  expect(latest.screenshot).toBe(true);
  expect(Buffer.from(await picture.arrayBuffer()).toString("hex", 0, 3)).toBe("ffd8ff");
  const copy = await (await api.request("GET /api/watches/{watch}/history/{version}/page", version)).text();
  expect(copy).toContain("Your word: (hidden)");
  const shown = await api.call("GET /api/watches/{watch}", { params });
  expect(JSON.stringify([copy, shown, await history()])).not.toContain("c0rrect");

  state.password = "another";
  expire();
  await save({ steps: shown.definition.steps });
  const refused = await see();
  expect(refused).toMatchObject({ state: "blocked", changed: false, alerts: [] });
  expect(refused.reason).toMatch(/^step 3 \(click Sign in\) failed: the site still asks for the password/);

  // After a year only the baseline's screenshot is left.
  const { id } = await getWatch(platform, "w");
  const pictures = (await listVersions(platform, id, { from: 0, limit: 10 })).flatMap(
    ({ parts }) => parts?.screenshot ?? [],
  );
  travel(platform, 366 * DAY);
  await sweepWatches(platform);
  const stored = (await platform.table.query(partitionOf(id))).items.map(({ sk }) => sk);
  expect(pictures.map((part) => chunkKeys(id, part).some(({ sk }) => stored.includes(sk)))).toEqual([false, true]);
});

test("through another process and a remote browser, a file behind a login is read, and a refusal with no form is no change", async () => {
  const { url, state, expire, page } = await serveMembers();
  const { see, platform } = await watching({
    url: `${url}/account.json`,
    steps: SIGN_IN,
    values: { balance: { json: "balance" } },
  });
  const endpoint = await startRemoteBrowser();
  const renderer = { ...startVortal().platform, browser: async () => ({ endpoint }) };
  const delegate = async (request: string) =>
    JSON.stringify(await answerDelegated(JSON.parse(request), (page, visit) => renderVisit(renderer, page, visit)));
  platform.browser = async () => ({ delegate });
  expect(await see()).toMatchObject(balanceOf("10"));
  Object.assign(state, { password: "another", refusal: page("<h1>Sorry</h1>") });
  expire();
  expect(await see()).toMatchObject({ state: "blocked", changed: false, reason: expect.stringMatching(/^step 3 /) });
});

test("an app that keeps its token in the browser signs in once, and the later steps run at each check", async () => {
  const app = `<main></main><script>
    const main = document.querySelector("main");
    const show = async (port) => {
      const answer = await fetch("/balance", { method: "POST", headers: { token: localStorage.token }, body: port });
      if (!answer.ok) return main.innerHTML = '<input placeholder=User><input type=password id=p><button onclick="enter()">Enter</button>';
      main.innerHTML = '<select name=port onchange="show(value)"><option>Riga<option>Oslo</select><p id=balance>' + await answer.text();
    };
    const enter = async () => { localStorage.token = await (await fetch("/token", { method: "POST", body: p.value })).text(); show("Riga"); };
    show("Riga");
  </script>`;
  const steps = [{ fill: { User: "ann", "#p": PASSWORD } }, { click: "Enter" }, { select: "port", option: "Oslo" }];
  const { site, see } = await watching({ steps: [{ click: "Accept cookies", optional: true }, ...steps], values });
  let [token, signIns] = ["first", 0];
  site.pages["/token"] = async (request, response) =>
    response.end((await text(request)) === PASSWORD && ++signIns ? token : "");
  site.pages["/balance"] = async (request, response) =>
    reply(
      request.headers.token === token ? 200 : 401,
      {},
      (await text(request)) === "Oslo" ? "7" : "3",
    )(request, response);
  expect(await see(app)).toMatchObject(balanceOf("7"));
  expect(await see()).toMatchObject(quiet);
  expect(signIns).toBe(1);
  token = "second";
  expect(await see()).toMatchObject({ ...quiet, ...balanceOf("7") });
  expect(signIns).toBe(2);
});

test("a search is asked at each check, another search is no change, and a step that fails is named", async () => {
  const search = (words: string, key = "Enter") => ({ steps: [{ fill: "q", value: words }, { press: key }] });
  const { site, see, save, api, params } = await watching(search("rotterdam"));
  site.pages["*"] = (request, response) =>
    reply(
      200,
      { "content-type": "text/html" },
      `<input name=q value=${request.url.split("=")[1]}><p>${request.url.length} ships`,
    )(request, response);
  expect(await see("<form action=/find><input name=q></form>")).toMatchObject({ state: "ok" });
  const copy = await api.request("GET /api/watches/{watch}/history/{version}/page", {
    params: { ...params, version: 1 },
  });
  expect(await copy.text()).toMatch(/value=""><p>17 ships/);
  await save(search("oslo"));
  expect(await see()).toMatchObject(quiet);
  await save(search("oslo", "Entre"));
  expect(await see()).toMatchObject({ state: "failing", reason: "step 2 (press Entre) failed: there is no such key" });
});

test("nothing is typed on another site, though a redirect leads there", async () => {
  const other = await serveMembers();
  const site = await serveSite({
    "/": "<a href=/out>Members</a>",
    "/out": reply(302, { location: `${other.url}/login` }),
  });
  const { see } = await watching({ url: site.url, steps: [{ click: "Members" }, ...SIGN_IN] });
  expect((await see()).reason).toBe(
    `step 2 (fill #user) failed: the field is at ${other.url}, and text is filled in only on the watch's own site`,
  );
  expect(other.paths()).toEqual(["/login"]);
});
