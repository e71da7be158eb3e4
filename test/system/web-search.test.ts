import { expect, test } from "vitest";
import { html, reply, serveSite } from "../support/site.ts";
import { addRecords, crawlToEnd } from "../support/vortal.ts";
import { expectTexts, faultsOfView, fill, follow, press, see, seeFault, textIn, useApp } from "./support/browser.ts";
import { resultsOf, SHIPPING } from "./support/shipping.ts";

const app = useApp();

test("a typo is corrected with a way to insist, a language narrows, and all topics are searched at once", async () => {
  const { api } = app;
  await addRecords(api, "ships", [
    { id: "en", title: "Ballast water", text: "All of the ballast is in the tanks, where it has to be." },
    { id: "de", title: "Ballast im Schiff", text: "Der Ballast ist in den Tanks, und dort muss er auch sein." },
  ]);
  await addRecords(api, "trains", [{ id: "bed", title: "Track beds", text: "The ballast under the rails" }]);
  const page = await app.visit("search/ships");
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

test("each count is the number of results that its link leads to, whatever else is chosen", async () => {
  const texts = {
    en: "The anchor is on the deck, where it has to be",
    de: "Der anchor ist auf dem Deck, und dort muss er auch sein",
  };
  const pages = ["a.test en", "a.test en", "a.test de", "b.test en", "b.test de", "b.test de", "b.test de"];
  await addRecords(
    app.api,
    "counts",
    pages.map((each, n) => {
      const [site, language] = each.split(" ");
      return { id: `${n}`, url: `https://${site}/${n}`, title: `Page ${n}`, text: `${texts[language]} ${n}.` };
    }),
  );
  const page = await app.visit("search/counts?q=anchor");
  await follow(page, "a.test 3");
  await follow(page, "German 1");
  await expectTexts(resultsOf(page)).toEqual(["Page 2"]);
  await follow(page, "b.test 3");
  await expectTexts(resultsOf(page)).toHaveLength(3);
});

test("a sense is kept through a stored copy, a mark changes the results, and a saved search says what it found", async () => {
  const site = await serveSite({ ...SHIPPING });
  const topic = { name: "harbour", positive: ["shipping", "freight"], seeds: [site.url] };
  await crawlToEnd(app.api, topic);
  const page = await app.visit("search/harbour?q=battery");
  await expectTexts(resultsOf(page)).toHaveLength(2);
  await follow(page, /produces electricity/);
  await expectTexts(resultsOf(page)).toEqual(["An electric ferry"]);
  await follow(page, "Stored copy");
  await follow(page, "Results");
  await expectTexts(resultsOf(page)).toEqual(["An electric ferry"]);
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "CSV")]);
  expect(saved.suggestedFilename()).toBe("harbour.csv");

  await press(page, "Off topic");
  await see(page, "No page matches");
  await press(page, "Undo");
  await expectTexts(resultsOf(page)).toEqual(["An electric ferry"]);
  await press(page, "On topic");
  await page.getByRole("button", { name: "On topic", pressed: true }).waitFor();

  await follow(page, "Save this search");
  await see(page, "without the sense that you chose");
  await fill(page, "Send alerts to", "pager");
  await press(page, "Tell me of new matches");
  await seeFault(page, "Send alerts to", "Add one under Settings.");
  await fill(page, "Send alerts to", "");
  await press(page, "Tell me of new matches");
  await see(page, /The next check is in \d+ minutes/);

  site.pages["/tug"] = html("A tug", "Shipping freight with a tug that has a battery.");
  await crawlToEnd(app.api, { ...topic, seeds: [site.url, `${site.url}/tug`] });
  const crawl = () => app.api.call("GET /api/topics/{topic}/crawl", { params: { topic: "harbour" } });
  await expect.poll(crawl, { timeout: 30_000 }).toMatchObject({ busy: false, backfilling: false });
  await press(page, "Check now");
  await see(page, "Found 1 new page");
  expect(await faultsOfView(page)).toEqual([]);
  await follow(page, "Crawl");
  await see(page.getByRole("region", { name: "Your marks" }), "An electric ferry");
});

test("a near-duplicate is left out until it is asked for", async () => {
  const text = Array.from({ length: 120 }, (_, n) => `Buoy ${n} marks shoal ${n * 7}.`).join(" ");
  const site = await serveSite({ "/": html("Buoys", text, ["/print"]), "/print": html("Buoys", `${text} Printed.`) });
  await crawlToEnd(app.api, { name: "copies", seeds: [site.url] });
  const page = await app.visit("search/copies?q=buoy");
  await see(page, "1 very similar page is left out");
  await follow(page, "Show it");
  await expectTexts(resultsOf(page)).toHaveLength(2);
});

test("a search that is open during a crawl gains its pages", async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const late = reply(200, { "content-type": "text/html" }, html("Late", "A schooner comes in."));
  const site = await serveSite({ "/": (request, response) => released.then(() => late(request, response)) });
  const crawled = crawlToEnd(app.api, { name: "open", seeds: [site.url] });
  await expect.poll(site.paths, { timeout: 30_000 }).toContain("/");
  const page = await app.visit("search/open?q=schooner");
  await see(page, "No page matches");
  release();
  await expectTexts(resultsOf(page)).toEqual(["Late"]);
  await crawled;
});

test("pages are rated by a sense that outlasts typing and leaving, and watching them says what was done", async () => {
  const site = await serveSite(SHIPPING);
  const [fort, ferry] = ["fort", "ferry"].map((path) => `${site.url}/${path}`);
  await app.api.call("POST /api/watches", {
    body: [
      { name: "title", url: ferry, values: { title: { css: "p" } } },
      { name: "resting", url: fort },
    ],
  });
  await app.api.call("POST /api/watches/{watch}/pause", { params: { watch: "resting" } });
  const page = await app.visit("rate");
  await fill(page, "Query", "battery");
  await page.getByLabel(/produces electricity/).check();
  await fill(page, "Query", "batteries");
  await see(page, "The sense of “batteries”");
  await fill(page, "Pages", `${fort},${ferry} ${ferry}#top`);
  await page.getByText("How to rate").click();
  await fill(page, "Nearness", "much");
  await press(page, "Rate");
  await seeFault(page, "Nearness", /must be/i);
  await fill(page, "Nearness", "0,33");
  await press(page, "Rate");
  await see(page, "1 of 2 pages relevant");

  await follow(page, "Alerts");
  await follow(page, "Rate");
  await see(page, "1 of 2 pages relevant");
  expect(await textIn(page, "Query")).toBe("batteries");
  await expectTexts(page.locator(".for mark")).toContain("electrode");
  await expectTexts(page.locator(".for .hint")).toContainEqual(expect.stringContaining("a part of it"));
  await see(page, "Another sense");
  expect(await faultsOfView(page)).toEqual([]);
  await page.getByLabel("Watch The harbour fort").check();
  await press(page, "Watch 2 ticked pages");
  await see(page, "was made, beside the watch that follows only a part");
  await see(page, "resting watches that page, but is paused");
  await press(page, "Watch 2 ticked pages");
  await see(page, "was watching that page already");
  expect((await app.api.call("GET /api/watches")).watches).toHaveLength(3);
});
