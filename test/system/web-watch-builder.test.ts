import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { ON_LOOPBACK, startServe } from "../support/command.ts";
import { reply, serveSite } from "../support/site.ts";
import { expectTexts, faultsOfView, fill, follow, PHONE, press, see, useBrowser } from "./support/browser.ts";
import { PASSWORD, serveMembers } from "./support/members-site.ts";
import { clientOf } from "./support/stack-client.ts";

const open = useBrowser();
let served: Awaited<ReturnType<typeof startServe>>;
let api: ReturnType<typeof clientOf>;
beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), "vortal-test-"));
  served = await startServe(["--data", folder, ...ON_LOOPBACK], { VORTAL_MODEL: "none" });
  api = clientOf(served);
  return () => served.stop().then(() => rmSync(folder, { recursive: true, force: true }));
});

const builderOf = async (url: string, options?) => {
  const page = await open(served.signInUrl, options);
  await page.getByRole("link", { name: "Watches", exact: true }).first().waitFor();
  await page.goto(`${served.url}#/new-watch?${new URLSearchParams({ url })}`);
  return page;
};

/** Where the text is in the copy. The picker over it takes the click. */
async function placeOf(page: Page, text: string): Promise<[number, number]> {
  const target = page.frameLocator("iframe").getByText(text).first();
  await target.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, height } = (await target.boundingBox())!;
  return [x + 5, y + height / 2];
}
const pick = async (page: Page, text: string) => page.mouse.click(...(await placeOf(page, text)));
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const expectValue = (page: Page, name: string) =>
  expect.poll(() => field(page, name).inputValue(), { timeout: 30_000 });
const expectMarks = (page: Page, look: string) =>
  expect.poll(() => page.locator(`.outline.${look}`).count(), { timeout: 30_000 });
const definitionOf = async (watch: string) =>
  (await api.call("GET /api/watches/{watch}", { params: { watch } })).definition;

test("a value of JSON is picked once, each mistake is shown in its place, and a rise alerts once", async () => {
  const rate = (last: string) => reply(200, { "content-type": "application/json" }, `{"pair":"EURUSD","last":${last}}`);
  const site = await serveSite({ "/": rate("1.95") });
  const name = "127.0.0.1";
  await api.call("POST /api/watches", { body: { name, url: site.url } });
  const page = await builderOf(site.url);
  await page.mouse.dblclick(...(await placeOf(page, "1.95")));
  await expectTexts(page.locator(".reading")).toEqual(["1.95"]);
  await expectMarks(page, "read").toBe(1);

  await press(page, "My own");
  await fill(page, "Rule 1", "alert above 2.0");
  await field(page, "Rule 1").press("Enter");
  await see(page.locator(".rule"), /example.*notify\(\)/);
  await press(page, "Rises above");
  await press(page, "Remove rule 1");
  await fill(page, "Rule 1", "if (rises(last, 2)) notify()");
  await press(page, "Keep each version");

  await page.getByLabel("Check", { exact: true }).selectOption("At set times");
  await fill(page, "Times", "");
  await press(page, "Start watching");
  await see(page, "Check “Times”.");
  await fill(page, "Times", "7:30, 19:30");
  for (const day of ["Sat", "Sun"]) await press(page, day);
  await fill(page, "Name", name);
  await press(page, "Start watching");
  await see(page, "exists already. Choose another name.");
  await fill(page, "Name", "");
  await fill(page, "Tags", "Money, daily");
  await press(page, "Start watching");
  await see(page, /Runs at 07:30 and 19:30, Monday through Friday/);
  await see(page, "first look");
  expect(await definitionOf(`${name}-2`)).toMatchObject({ tags: ["money", "daily"], values: { last: {} } });

  for (const [last, alerts] of [
    ["2.10", "1 alert"],
    ["2.04", "0 alerts"],
  ]) {
    site.pages["/"] = rate(last);
    await press(page, "Check now");
    await see(page, `It has changed, which raised ${alerts}`);
  }
  await see(page, "changed · kept");
});

test("a finger widens a region, marks a part to ignore, and picks a list whose new item is then a link", async () => {
  const jobs = (...titles: string[]) => `<!doctype html><title>Jobs</title><p class=clock>Updated just now</p>
    <section id=open><h2>Open posts</h2><ul>${titles.map((title) => `<li class=job><a href="/${title}">${title}</a> <i>in Oslo</i>`).join("")}</ul></section>`;
  const site = await serveSite({ "/": jobs("Pilot", "Welder", "Cook") });
  const page = await builderOf(site.url, PHONE);
  const tap = async (text: string) => page.touchscreen.tap(...(await placeOf(page, text)));
  await press(page, "A region");
  await tap("Open posts");
  await press(page, "Wider");
  await expectValue(page, "Region").toMatch(/#open$/);
  await press(page, "Narrower");
  await expectValue(page, "Region").toMatch(/h2/);
  await fill(page, "Region", "");
  await press(page, "A part to ignore");
  await tap("Updated");
  await expectMarks(page, "ignored").toBe(1);

  await press(page, "A list of items");
  await tap("Welder");
  await expectTexts(page.locator(".reading")).toEqual(["3 items"]);
  await expectMarks(page, "item").toBe(3);
  expect(await faultsOfView(page)).toEqual([]);
  await press(page, "Start watching");
  await see(page, "first look");
  site.pages["/"] = jobs("Diver", "Pilot", "Welder");
  await press(page, "Check now");
  const links = page.getByRole("region", { name: "History" }).getByRole("list", { name: "Items" }).getByRole("link");
  await expectTexts(links).toEqual(["Diver"]);
  expect(await links.getAttribute("href")).toBe(`${site.url}/Diver`);
});

test("a CSV's cell is picked, and a feed needs no pick and shows what a subject would keep", async () => {
  const entries = ["Port workers go on strike", "A recipe for plum cake"].map(
    (title, at) => `<item><title>${title}</title><link>https://example.org/${at}</link></item>`,
  );
  const site = await serveSite({
    "/a.csv": reply(200, { "content-type": "text/csv" }, "Port,Ships\nOslo,12\nRiga,34\n"),
    "/feed": reply(
      200,
      { "content-type": "application/rss+xml" },
      `<rss version="2.0"><channel><title>News</title>${entries.join("")}</channel></rss>`,
    ),
  });
  const page = await builderOf(`${site.url}/a.csv`);
  await pick(page, "34");
  await expectTexts(page.locator(".reading")).toEqual(["34"]);
  await expectValue(page, "Row").toBe("Riga");
  await press(page, /^Remove riga/);

  await fill(page, "Address", `${site.url}/feed`);
  await press(page, "Open the page");
  await expectTexts(page.locator(".reading")).toEqual(["2 items"]);
  await press(page, "About a subject");
  await fill(page, "Rule 1", 'if (about("port workers on strike")) notify()');
  await expectTexts(page.getByRole("list", { name: "What the rule would keep" }).getByRole("link")).toEqual([
    "Port workers go on strike",
  ]);
  await see(page.locator(".rule"), /words/);
});

test("a sign-in is built from steps, a wrong password names its step, and the history has a screenshot", async () => {
  const { url, state } = await serveMembers();
  const page = await builderOf(`${url}/account`);
  await page.getByText("Steps in a browser").click();
  await press(page, "Add a sign-in");
  await page.getByPlaceholder("Your user name").fill("ann");
  await page.getByPlaceholder("Your password").fill("wrong");
  await press(page, "Open the page");
  await see(page, "step 3 (press Enter) failed: the site still asks for the password");
  await page.getByPlaceholder("Your password").fill(PASSWORD);
  await press(page, "Open the page");
  await pick(page, "10");
  await expectTexts(page.locator(".reading")).toEqual(["10"]);
  expect(state.signIns).toBe(1);
  expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toContain("c0rrect");
  expect(await faultsOfView(page)).toEqual([]);
  await press(page, "Start watching");
  const picture = page.getByRole("region", { name: "Screenshot" }).locator("canvas");
  await expect.poll(() => picture.evaluate((canvas) => canvas.width), { timeout: 60_000 }).toBe(1280);
});

test("an edit in the app keeps every setting that came from a file", async () => {
  const site = await serveSite({ "/": reply(404) });
  const settings = {
    ...{
      name: "whole",
      url: site.url,
      cron: "*/20 6 1 * *",
      timezone: "Asia/Tokyo",
      tags: ["a b", "c"],
      download: true,
    },
    ...{
      body: "a=1",
      headers: { "x-key": "k" },
      css: "main",
      xpath: "//h1",
      json: ["$.a", "$.b"],
      ignore: ["nav", "//aside"],
    },
    ...{
      text: "main",
      links: true,
      filters: [{ replace: "a", with: "" }, "sort"],
      ignoreLines: [" x "],
      pattern: "(a) ",
    },
    ...{
      items: { css: "li", id: "b", title: "h2" },
      threshold: "5%",
      decimal: ",",
      encoding: "koi8-r",
      ignoreRobots: true,
    },
    steps: [
      { fill: "#a", value: "b" },
      { fill: "#c", value: "" },
      { wait: "2s" },
      { press: "Tab", target: "#a", optional: true },
      "goto",
    ],
    values: {
      a: { row: ["Baltic", "Ostsee"], column: { position: 2 }, table: 2, threshold: "1%" },
      b: { css: "a", attribute: "href", pattern: "(\\d+)" },
      c: { xpath: "//p" },
    },
    rules: ["if (a > 1) notify()"],
    notify: ["ann@example.org"],
  };
  await api.call("POST /api/watches", { body: settings });
  const before = await definitionOf("whole");
  const page = await builderOf("");
  await page.goto(`${served.url}#/watches/whole`);
  await follow(page, "Edit");
  await fill(page, "Lines to ignore", "(");
  await press(page, "Save");
  await see(page, "Check “Lines to ignore”.");
  await fill(page, "Lines to ignore", "y");
  await press(page, "Save");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  expect(await definitionOf("whole")).toEqual({ ...before, ignoreLines: ["y"] });
});
