import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { plainShop } from "../price/shops.ts";
import { serveProvider } from "../support/providers.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { crawlToEnd } from "../support/vortal.ts";
import { expectTexts, faultsOfView, fill, follow, press, see, seeFault, textIn, useApp } from "./support/browser.ts";
import { resultsOf, SHIPPING } from "./support/shipping.ts";
import { useStack } from "./support/stack.ts";

const app = useApp();

const definitionOf = async (topic: string) =>
  (await app.api.call("GET /api/topics/{topic}", { params: { topic } })).definition;
const termsOf = (page: Page, list: string) => page.getByRole("list", { name: `${list} terms` }).locator("li > span");

async function addTerms(page: Page, list: string, terms: string) {
  await fill(page, `Add a ${list} term`, terms);
  await page.keyboard.press("Enter");
}

async function describeCrawlAndSearch(page: Page, name: string) {
  const site = await serveSite(SHIPPING);
  await follow(page, "Topics");
  await follow(page, "New topic");
  await fill(page, "Name", name);
  await addTerms(page, "defining", "VLCC");
  await addTerms(page, "positive", "shipping, freight");
  await fill(page, "Seeds", site.url);
  await press(page, "Save and crawl");
  await page.getByText("The crawl is done").waitFor({ timeout: 200_000 });

  await fill(page, "A page to ask about", "soup");
  await press(page, "Why?");
  await seeFault(page, "A page to ask about", "is not an http or https address");
  await fill(page, "A page to ask about", `${site.url.replace("http://", "")}/soup`);
  await press(page, "Why?");
  await see(page, "It was read, and is off topic");
  await see(page, "the threshold is 0.2");

  await follow(page, "Search it");
  await page.getByRole("searchbox").pressSequentially("crude tank");
  await expectTexts(resultsOf(page)).toEqual(["Tanker rates climb"]);
  await expectTexts(page.locator("mark")).toContain("tankers");
  await press(page, "Why this result");
  await see(page, "Score");
  await follow(page, "Stored copy");
  await page.frameLocator("iframe").getByText("A VLCC earns more").waitFor();
  await page.goBack();
}

// First, while the store is empty.
test("with nothing set up, one box leads to a watch, a price watch or a topic", async () => {
  const site = await serveSite({ ...SHIPPING, "/shop": plainShop("$279.00"), "/news": html("Fares", "A fare is $5.") });
  const page = await app.visit("");
  expect(page.url()).not.toContain("token");
  async function start(typed: string) {
    await follow(page, "Home");
    await see(page, "What do you want to follow?");
    await fill(page, "A subject, a page or a product", typed);
    await page.keyboard.press("Enter");
  }
  await start("https://");
  await see(page, "is not an http or https address");
  expect(await faultsOfView(page)).toEqual([]);
  await start(`${site.url}/news`);
  await see(page, "New watch");
  await start(`${site.url}/shop`);
  await see(page, "New price watch");
  await expect.poll(() => textIn(page, "Shops")).toBe(`${site.url}/shop`);

  await start(`News about oil tankers, freight and harbours, but not soup ${site.url}`);
  await press(page, "Reject harbours");
  expect(await faultsOfView(page)).toEqual([]);
  await expectTexts(termsOf(page, "Negative")).toEqual(["soup"]);
  await press(page, "Accept cargo");
  await press(page, "Save and crawl");
  await see(page, "The crawl is done");
  expect(await definitionOf("oil-tankers")).toMatchObject({
    positive: ["oil tankers", "freight", "cargo"],
    seeds: [site.url],
  });

  await follow(page, "Home");
  await see(page.getByRole("region", { name: "oil-tankers" }), "Tanker rates climb");
  await press(page, "Mark as seen");
  await see(page, "Nothing is new");
  await page.reload();
  await see(page, "Nothing is new");
});

test("from terms and a seed to a crawl and a search", async () => {
  await describeCrawlAndSearch(await app.visit(""), "shipping");
});

test("the same on the emulated AWS stack, under its stage path", async () => {
  const { url, token } = await useStack();
  expect(new URL(url).pathname).not.toBe("/");
  await describeCrawlAndSearch(await app.open(`${url}#token=${encodeURIComponent(token)}`), "web journey");
});

test("a topic's mistakes are shown beside their fields, and its draft outlasts leaving and reloading", async () => {
  const site = await serveSite({ "/a": reply(404), "/b": reply(404) });
  await app.api.call("POST /api/topics", { body: { name: "taken" } });
  const page = await app.visit("new-topic");
  await fill(page, "Name", "Taken");
  await page.keyboard.press("Enter");
  await fill(page, "Seeds", "nowhere");
  await page.getByText("Fine tuning").click();
  await fill(page, "Threshold", "7");
  await follow(page, "Rate");
  await page.goBack();
  await page.reload();
  await see(page, "changes that you left unsaved");

  await press(page, "Save and crawl");
  await seeFault(page, "Seeds", '"nowhere" is not an http or https address');
  await seeFault(page, "Threshold", "Must be at most 1");
  expect(await faultsOfView(page)).toEqual([]);
  await fill(page, "Seeds", `${site.url}/a,${site.url}/b`);
  await fill(page, "Threshold", "");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await press(page, "Save and crawl");
  await seeFault(page, "Name", "exists already");

  await fill(page, "Name", "lost");
  await page.getByText("Signing in, proxy").click();
  await page.getByLabel("Cookie").fill("session=hunter2");
  await follow(page, "Rate");
  await page.goBack();
  expect(await textIn(page, "Cookie")).toBe("session=hunter2");
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain("hunter2");
  await page.getByRole("button", { name: "Save and crawl" }).dblclick();
  await see(page, "The crawl failed");
  await see(page.getByRole("alert"), "404");
  expect((await definitionOf("lost")).seeds).toHaveLength(2);
  site.pages["/a"] = html("Back", "The page is back.");
  await press(page, "Try again");
  await see(page, "The crawl is done");

  await page.goto(`${app.url}#/new-topic`);
  expect(await textIn(page, "Name")).toBe("");
  await page.goto(`${app.url}#/topics/none`);
  await see(page, 'There is no topic named "none". See them under Topics.');
});

test("a topic's terms are ranked, given senses, mined and tried, and its seeds reviewed", async () => {
  const site = await serveSite(SHIPPING);
  const provider = await serveProvider("searxng", () => [{ url: `${site.url}/rates`, title: "A found page" }]);
  const { api } = app;
  await api.call("PUT /api/provider", { body: { provider: "searxng", url: provider.url } });
  await crawlToEnd(api, {
    name: "ships",
    positive: ["shipping", "freight", "battery"],
    seeds: [site.url],
    crawl: { overshoot: 1 },
  });
  const page = await app.visit("topics/ships/edit");
  const handle = (term: string) => page.getByRole("button", { name: `Move ${term} with` });

  await handle("battery").dragTo(handle("shipping"));
  await expectTexts(termsOf(page, "Positive")).toEqual(["battery", "shipping", "freight"]);
  await handle("shipping").press("ArrowDown");
  await expectTexts(termsOf(page, "Positive")).toEqual(["battery", "freight", "shipping"]);
  await page.keyboard.press("ArrowLeft");
  await expectTexts(termsOf(page, "Defining")).toEqual(["shipping"]);

  await page.getByTitle("Choose the sense of battery").click();
  await page.getByLabel(/produces electricity/).check();
  expect(await faultsOfView(page)).toEqual([]);
  await press(page, "Done");

  await page.getByText("Have terms suggested").click();
  await press(page, "Mine terms from these pages");
  await see(page, "List some pages that are on topic first");
  await fill(page, "Pages on topic", `${site.url}/rates\n${site.url}/\n${site.url}/lost`);
  await fill(page, "Near misses", `${site.url}/soup ${site.url}/fort`);
  await press(page, "Mine terms from these pages");
  await press(page, /Accept vlcc$/i);
  await see(page, "/lost could not be read");

  await press(page, "Find seeds to review");
  await page.getByLabel("A found page").check();
  await press(page, "Try it");
  await seeFault(page, "A page to try", "is not an http or https address");
  await fill(page, "A page to try", `${site.url}/soup`);
  await page.keyboard.press("Enter");
  await see(page, "Off topic: Fish soup");
  expect(await faultsOfView(page)).toEqual([]);

  await press(page, "Save");
  await page.getByRole("region", { name: "Skipped" }).waitFor();
  const { definition } = await api.call("GET /api/topics/{topic}", { params: { topic: "ships" } });
  expect([...definition.defining, ...definition.positive].map((term) => term.toLowerCase())).toContain("vlcc");
  expect(definition).toMatchObject({
    senses: { battery: ["battery%1:06:00::"] },
    seeds: [site.url, `${site.url}/rates`],
    crawl: { overshoot: 1 },
  });
});

test("pages and files are added to a topic, and each that cannot be read is named", async () => {
  const site = await serveSite(SHIPPING);
  await app.api.call("POST /api/topics", { body: { name: "shelf" } });
  const page = await app.visit("topics/shelf");
  await press(page, "Start the crawl");
  await see(page, "The crawl has nowhere to start");
  await fill(page, "Addresses", "soup");
  await press(page, "Add them");
  await seeFault(page, "Addresses", "is not an http or https address");

  await fill(page, "Addresses", `${site.url}/soup;${site.url}/lost`);
  await page.getByLabel("Files", { exact: true }).setInputFiles("examples/site/laytime.docx");
  await press(page, "Add them");
  await see(page, "2 pages can now be found");
  await see(page, "/lost could not be read");
  expect(await textIn(page, "Addresses")).toBe(`${site.url}/lost`);
  await follow(page, "Search it");
  await expectTexts(resultsOf(page)).toEqual(["Laytime for tanker cargo", "Fish soup"]);
});

test("an older form does not make a topic public again, and keeps what was typed", async () => {
  await app.api.call("POST /api/topics", { body: { name: "fleet", public: true } });
  const page = await app.visit("topics/fleet/edit");
  await fill(page, "Title", "Ships of the line");
  await app.api.call("POST /api/topics", { body: { name: "fleet", public: false } });
  await page.reload();

  await press(page, "Save");
  await see(page, 'Nothing was saved: someone has changed the topic "fleet"');
  expect([await textIn(page, "Title"), (await definitionOf("fleet")).public]).toEqual(["Ships of the line", false]);

  await press(page, "Discard them");
  await fill(page, "Title", "The fleet");
  await press(page, "Save");
  await page.waitForURL(/fleet$/);
  expect(await definitionOf("fleet")).toMatchObject({ title: "The fleet", public: false });
});

test("the review marks a doubtful page with one key", async () => {
  const site = await serveSite(SHIPPING);
  await crawlToEnd(app.api, { name: "doubts", positive: ["shipping", "freight"], seeds: [site.url] });
  const page = await app.visit("topics/doubts/review");

  await see(page, "1 of 5");
  expect(await faultsOfView(page)).toEqual([]);
  const title = await page.getByRole("article").getByRole("link").textContent();
  await page.keyboard.press("n");
  await see(page, "2 of 5");
  await page.keyboard.press("s");
  await see(page, "3 of 5");

  const { marks } = await app.api.call("GET /api/topics/{topic}/marks", { params: { topic: "doubts" } });
  expect(marks).toMatchObject([{ title, onTopic: false }]);
});
