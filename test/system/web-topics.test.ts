import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { serveProvider } from "../support/providers.ts";
import { html, serveSite } from "../support/site.ts";
import { addRecords, crawlToEnd } from "../support/vortal.ts";
import { expectTexts, faultsOfView, fill, follow, press, see, serveEmpty, useBrowser } from "./support/browser.ts";
import { useStack } from "./support/stack.ts";

const open = useBrowser();

const SHIPPING = {
  "/": html("Shipping news", "Freight and shipping, from the VLCC to the ferry.", [
    "/rates",
    "/ferry",
    "/fort",
    "/soup",
  ]),
  "/rates": html("Tanker rates climb", "A VLCC earns more as freight for crude oil rises. Few tankers are open."),
  "/ferry": html("An electric ferry", "Shipping freight on a battery: each electrode and cell holds its voltage."),
  "/fort": html(
    "The harbour fort",
    "Shipping and freight passed the battery, its artillery guns and missile launcher.",
  ),
  "/soup": html("Fish soup", "Simmer onions, potatoes and haddock in milk."),
};

const resultsOf = (page: Page) => page.getByRole("list", { name: "Results" }).getByRole("heading");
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

  await fill(page, "A page to ask about", `${site.url}/soup`);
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

test("a typo is corrected with a way to insist, a language narrows, and all topics are searched at once", async () => {
  const { signInUrl, api } = await serveEmpty();
  await addRecords(api, "ships", [
    { id: "en", title: "Ballast water", text: "All of the ballast is in the tanks, where it has to be." },
    { id: "de", title: "Ballast im Schiff", text: "Der Ballast ist in den Tanks, und dort muss er auch sein." },
  ]);
  await addRecords(api, "trains", [{ id: "bed", title: "Track beds", text: "The ballast under the rails" }]);
  const page = await open(signInUrl);
  await page.getByRole("searchbox").fill("balalst");
  await see(page, "Showing results for ballast");
  await expectTexts(resultsOf(page)).toEqual(["Ballast water", "Ballast im Schiff"]);
  await follow(page, "balalst");
  await see(page, "No page matches");
  await page.getByRole("searchbox").fill("ballsat");
  await follow(page, /German/);
  await expectTexts(resultsOf(page)).toEqual(["Ballast im Schiff"]);
  await page.getByLabel("Topic", { exact: true }).selectOption("All topics");
  await expectTexts(resultsOf(page)).toHaveLength(3);
  await page.getByRole("searchbox").fill("ballsat");
  await see(page, "Showing results for ballast");
  await follow(page, /^trains/);
  await expectTexts(resultsOf(page)).toEqual(["Track beds"]);
});

test("from an empty store to a topic, a crawl and a search", async () => {
  const page = await open((await serveEmpty()).signInUrl);
  await see(page, "Start with a topic");
  expect(page.url()).not.toContain("token");
  await describeCrawlAndSearch(page, "shipping");

  await page.getByRole("searchbox").fill("battery");
  await expectTexts(resultsOf(page)).toHaveLength(2);
  await follow(page, /produces electricity/);
  await page.reload();
  await expectTexts(resultsOf(page)).toEqual(["An electric ferry"]);
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "CSV")]);
  expect(saved.suggestedFilename()).toBe("shipping.csv");

  await press(page, "Off topic");
  await page.getByRole("button", { name: "Off topic", pressed: true }).waitFor();
  await follow(page, "Save this search");
  await press(page, "Tell me of new matches");
  await see(page.getByRole("list", { name: "Saved searches" }), "battery");
  await follow(page, "Crawl");
  await see(page.getByRole("region", { name: "Your marks" }), "An electric ferry");
});

test("the same on the emulated AWS stack, under its stage path", async () => {
  const { url, token } = await useStack();
  expect(new URL(url).pathname).not.toBe("/");
  await describeCrawlAndSearch(await open(`${url}#token=${encodeURIComponent(token)}`), "web journey");
});

test("a topic's terms are ranked, given senses, mined and tried, and its seeds reviewed", async () => {
  const site = await serveSite(SHIPPING);
  const provider = await serveProvider("searxng", () => [{ url: `${site.url}/rates`, title: "A found page" }]);
  const { signInUrl, api } = await serveEmpty([], provider.env);
  await crawlToEnd(api, {
    name: "ships",
    positive: ["shipping", "freight", "battery"],
    seeds: [site.url],
    crawl: { overshoot: 1 },
  });
  const page = await open(signInUrl);
  await page.goto(new URL("#/topics/ships/edit", signInUrl).href);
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
  await fill(page, "Pages on topic", `${site.url}/rates\n${site.url}/\n${site.url}/lost`);
  await fill(page, "Near misses", `${site.url}/soup ${site.url}/fort`);
  await press(page, "Mine terms from these pages");
  await press(page, /Accept vlcc$/i);
  await see(page, "/lost could not be read");

  await press(page, "Find seeds to review");
  await page.getByLabel("A found page").check();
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

  await page.goto(new URL("#/new-topic", signInUrl).href);
  await fill(page, "Name", "Ships");
  await press(page, "Save and crawl");
  await see(page, "exists already. Choose another name.");
});

test("pages are rated by a sense, and the relevant ones watched in one step", async () => {
  const site = await serveSite(SHIPPING);
  const { signInUrl, api } = await serveEmpty();
  const page = await open(signInUrl);
  await follow(page, "Rate");
  await fill(page, "Query", "battery");
  await page.getByLabel(/produces electricity/).check();
  await fill(page, "Pages", `${site.url}/fort\n${site.url}/ferry`);
  await press(page, "Rate");
  await see(page, "1 of 2 pages relevant");
  await expectTexts(page.locator(".for mark")).toContain("electrode");
  await see(page, "Another sense");
  expect(await faultsOfView(page)).toEqual([]);
  await press(page, "Watch 1 ticked page");
  await see(page, "They are being watched");
  expect((await api.call("GET /api/watches")).watches).toMatchObject([{ url: `${site.url}/ferry` }]);
});

test("a sentence and a seed make a topic, whose proposed terms can be accepted or dropped", async () => {
  const [site, { signInUrl, api }] = [await serveSite(SHIPPING), await serveEmpty()];
  const page = await open(signInUrl);
  await follow(page, "Topics");
  await follow(page, "New topic");
  await fill(page, "Description", "News about oil tankers, freight and harbours, but not soup");
  await press(page, "Reject harbours");
  expect(await faultsOfView(page)).toEqual([]);
  await expectTexts(termsOf(page, "Negative")).toEqual(["soup"]);
  await press(page, "Accept cargo");
  await fill(page, "Seeds", site.url);
  await press(page, "Save and crawl");
  await page.getByText("The crawl is done").waitFor({ timeout: 200_000 });

  const { definition } = await api.call("GET /api/topics/{topic}", { params: { topic: "oil-tankers" } });
  expect(definition.positive).toEqual(["oil tankers", "freight", "cargo"]);
});

test("the review marks a doubtful page with one key", async () => {
  const vortal = await serveEmpty();
  const site = await serveSite(SHIPPING);
  await crawlToEnd(vortal.api, { name: "ships", positive: ["shipping", "freight"], seeds: [site.url] });
  const page = await open(vortal.signInUrl);
  await follow(page, "Topics");
  await follow(page, "ships");
  await follow(page, "Review");

  await see(page, "1 of 5");
  expect(await faultsOfView(page)).toEqual([]);
  const title = await page.getByRole("article").getByRole("link").textContent();
  await page.keyboard.press("n");
  await see(page, "2 of 5");
  await page.keyboard.press("s");
  await see(page, "3 of 5");

  const { marks } = await vortal.api.call("GET /api/topics/{topic}/marks", { params: { topic: "ships" } });
  expect(marks).toMatchObject([{ title, onTopic: false }]);
});
