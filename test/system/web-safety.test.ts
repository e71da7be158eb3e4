import { expect, test } from "vitest";
import { serveSite } from "../support/site.ts";
import { crawlToEnd } from "../support/vortal.ts";
import { expectTexts, follow, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

const TITLE = "<img src=x onerror=alert(1)> tankers";

/** A page that would tell `elsewhere` of its reader, in each way that pages do. */
const talkativePage = (elsewhere: string) => `<!doctype html><title>${TITLE.replace("<", "&lt;")}</title>
  <link rel="stylesheet" href="${elsewhere}/sheet"><style>body { handlers: url(${elsewhere}/background) }</style>
  <p style="color: rgb(0, 128, 0)">Tankers carry oil.</p>
  <script>top.document.title = "ran"</script><img src="${elsewhere}/image" onerror="top.document.title = 'ran'">
  <iframe src="${elsewhere}/frame"></iframe><a rel="nofollow" href="${elsewhere}/link">Onward</a>`;

async function crawlTalkativePage() {
  const elsewhere = await serveSite({});
  const site = await serveSite({ "/": talkativePage(elsewhere.url) });
  const served = await serveEmpty();
  await crawlToEnd(served.api, { name: "site", seeds: [site.url] });
  // The crawl follows the frame. What counts is what the browser asks for.
  elsewhere.requests.length = 0;
  return { ...served, elsewhere };
}

test("a fetched page stays text in results, and its copy runs and requests nothing even if left uncleaned", async () => {
  const { signInUrl, elsewhere } = await crawlTalkativePage();
  // A second tab, which is not failed for what its policy blocks.
  const page = await (await open(signInUrl)).context().newPage();
  await page.goto(signInUrl);
  await follow(page, "Search");
  await expectTexts(page.getByRole("list", { name: "Results" }).getByRole("heading")).toEqual([TITLE]);
  await page.route(/\/copy\?/, (route) =>
    route.fulfill({ contentType: "text/html", body: talkativePage(elsewhere.url) }),
  );
  await follow(page, "Stored copy");
  const copy = page.frameLocator("iframe").first();
  expect(await copy.getByText("Tankers carry oil.").evaluate((text) => getComputedStyle(text).color)).toBe(
    "rgb(0, 128, 0)",
  );
  await copy.getByText("Onward").click();
  // Long enough for a request on loopback to arrive, had one been made.
  await page.waitForTimeout(300);
  await see(copy, "Tankers carry oil.");
  expect(await page.title()).toBe("Stored copy · Vortal");
  expect(elsewhere.requests).toEqual([]);
});

test("another site can neither use a signed-in browser's rights nor frame the app", async () => {
  const { url, signInUrl, api } = await serveEmpty();
  const other = await serveSite({ "/": `<!doctype html><title>Other</title><iframe src="${url}"></iframe>` });
  const page = await open(signInUrl);
  await see(page, "What do you want to follow?");
  const tab = await page.context().newPage();
  await tab.goto(other.url);
  const [answer] = await Promise.all([
    tab.waitForResponse(`${url}api/topics`),
    tab.evaluate(
      (url) =>
        void fetch(`${url}api/topics`, {
          method: "POST",
          mode: "no-cors",
          credentials: "include",
          body: '{"name":"planted"}',
        }).catch(() => {}),
      url,
    ),
  ]);
  expect(answer.status()).toBe(401);
  expect((await api.call("GET /api/topics")).topics).toEqual([]);
  expect(tab.frames()[1].url()).toMatch(/^chrome-error:/);
});
