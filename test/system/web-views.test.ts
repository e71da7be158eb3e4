import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startDemo } from "../support/demo.ts";
import { faultsOfView, follow, PHONE, press, see, useBrowser } from "./support/browser.ts";
import { clientOf } from "./support/stack-client.ts";

const open = useBrowser();
let demo: Awaited<ReturnType<typeof startDemo>>;
beforeAll(async () => {
  demo = await startDemo();
});
afterAll(() => demo?.stop());

/** Every view, with a text that it shows once it has loaded. */
const views = () => ({
  "": "Cheaper",
  "search/shipping?q=battery": "produces electricity",
  [`search/shipping/copy?id=${demo.site}rates.html`]: "as it was fetched",
  "portal/shipping": "newest first",
  topics: "Merchant shipping",
  "topics/shipping": "Pages fetched",
  "topics/shipping/edit": "deadweight",
  "topics/shipping/review": "Is this page on topic?",
  "topics/shipping/saved": "No new match so far",
  "topics/shipping/share": "Copy the tag",
  "new-topic": "Save and crawl",
  rate: "A battery, or a battery?",
  watches: "market comment",
  "watches/tanker rates": "Did not fire",
  "watches/tanker rates/edit": "would have sent 2 alerts",
  "new-watch": "Open the page to pick from it",
  "import-watches": "Schedule, tags and recipients",
  prices: "$189.00",
  "prices/marine-radio": "Target",
  "prices/marine-radio/edit": "Barcode",
  "new-price": "Find prices",
  alerts: "VLCC rates jumped",
  settings: "Save and try a search",
  nowhere: "This address names no view",
});

/** Those under 44 px either way. A link in a sentence is no control. */
const smallControlsOf = (page: Page) =>
  page.locator("button, select, summary, .button, .chip, .check, nav a").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return control.checkVisibility() && Math.round(Math.min(width, height)) < 44;
      })
      .map((control) => control.outerHTML.slice(0, 120)),
  );

test.each([
  ["wide and light", {}],
  ["on a phone and dark", { ...PHONE, colorScheme: "dark" }],
])("every view of the demo fits and has no serious fault of accessibility, %s", async (_, options) => {
  const page = await open(demo.signInUrl, options);
  await see(page, "Merchant shipping");
  for (const [path, text] of Object.entries(views())) {
    await page.goto(`${demo.url}#/${path}`);
    await see(page, text);
    expect.soft(await faultsOfView(page), path).toEqual([]);
    if ("hasTouch" in options) expect.soft(await smallControlsOf(page), path).toEqual([]);
  }
});

test("no view is a dead end: a refusal offers no retry, and a first search covers every topic", async () => {
  await clientOf(demo).call("POST /api/topics", { body: { name: "site", seeds: [demo.site], refresh: "never" } });
  const page = await open(demo.signInUrl);
  await see(page, "New: Chief engineer, VLCC");
  await follow(page, "Search");
  await page.getByRole("heading", { name: "All topics" }).waitFor();
  await page.goto(`${demo.url}#/topics/site/review`);
  await follow(page, "Go to its definition");
  await page.goto(`${demo.url}#/watches/none`);
  await see(page, "There is no watch named");
  expect(await page.getByRole("button", { name: "Try again" }).count()).toBe(0);
});

test("the search view loads under 100 KB of compressed script", async () => {
  const page = await open(demo.signInUrl);
  await page.goto(`${demo.url}#/search/shipping`);
  await page.getByRole("searchbox").fill("tanker rates");
  await see(page, "Why this result");
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.endsWith(".js"))
      .map((entry) => entry.encodedBodySize),
  );
  expect(Math.min(...scripts)).toBeGreaterThan(0);
  expect(scripts.reduce((sum, size) => sum + size)).toBeLessThan(100_000);
});

test("a visitor searches a public topic with no sign-in, and sees nothing else", async () => {
  const page = await open(`${demo.url}#/portal/shipping?q=demurrage`);
  await see(page, "Voyage and time charters");
  expect(await page.title()).toBe("demurrage · Merchant shipping");
  expect(await page.getByText(/Stored copy|Off topic|Settings/).count()).toBe(0);
  await page.goto(`${demo.url}#/portal/private`);
  await see(page, "No public topic has this address");
  await follow(page, "Sign in");
  await page.getByLabel("Token").waitFor();
  expect(await faultsOfView(page)).toEqual([]);
});

test("a pasted token signs in, and a read-only one is offered nothing that it cannot do", async () => {
  const { token } = await clientOf(demo).call("POST /api/tokens", { body: { name: "reader", role: "read" } });
  const page = await open(`${demo.url}#/watches/tanker rates`);
  const refused: string[] = [];
  const paste = async (text: string) => {
    await page.getByLabel("Token").fill(text);
    await press(page, "Sign in");
  };
  await paste("“mistyped”");
  await see(page, "That token is unknown");
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await paste(` ${demo.url}#token=${token} `);
  await see(page, "Did not fire");
  for (const path of ["search/shipping?q=battery", "topics/shipping", "watches/tanker rates", "prices/marine-radio"]) {
    await page.goto(`${demo.url}#/${path}`);
    await see(page, views()[path]);
    expect(await page.getByRole("button", { name: /Off topic|Crawl on|Check now|Drop/ }).count()).toBe(0);
  }
  await page.goto(`${demo.url}#/watches/tanker rates/edit`);
  expect(await page.getByLabel("Rule 1", { exact: true }).isDisabled()).toBe(true);
  await follow(page, "Settings");
  await press(page, "Sign out");
  await page.reload();
  await page.getByLabel("Token").waitFor();
  expect(refused).toEqual([]);
  expect(await page.context().cookies()).toEqual([]);
});
