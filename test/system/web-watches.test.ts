import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { serveMail } from "../support/mail.ts";
import { reply, serveSite } from "../support/site.ts";
import { collect } from "../support/vortal.ts";
import { expectTexts, faultsOfView, fill, follow, press, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

const quotes = (price: string, rowAbove = "") => `<!doctype html><title>Quotes</title>
  <div class="side"><p>Open today</p><p>Visitors: 17</p></div>
  <div><p>Trading is <b>calm</b></p><p>Gold costs 1,900 an ounce</p></div>
  <table>
    <tr><th rowspan="2">Share<th colspan="2">Price
    <tr><th>Bid<th>Last
    ${rowAbove}
    <tr><td>hk.net<td>0.40<td>0.45
    <tr><td>tom.com<td>1.90<td>${price}
  </table>`;

/** Clicks where the text is in the copy, as a user does. The picker over it takes the click. */
async function pick(page: Page, text: string, down = 1 / 2) {
  const target = page.frameLocator("iframe").getByText(text);
  await target.scrollIntoViewIfNeeded();
  const { x, y, height } = (await target.boundingBox())!;
  await page.mouse.click(x + 5, y + height * down);
}

async function openBuilder(page: Page, url: string) {
  await follow(page, "Watches");
  await follow(page, "New watch");
  await fill(page, "Address", url);
  await press(page, "Open the page");
}

const fieldValue = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true }).inputValue();

test("from an empty store to a watch made by clicking a cell, and its alert", async () => {
  const [site, mail, { signInUrl }] = await Promise.all([
    serveSite({ "/": quotes("1.95") }),
    serveMail(),
    serveEmpty(),
  ]);
  const page = await open(signInUrl);
  await follow(page, "Settings");
  await page.getByLabel("Mail server").fill(mail.url);
  await fill(page, "Default recipients", "me@example.org");
  await press(page, "Save and send a test");
  await see(page, "A test alert was sent to me@example.org");

  await openBuilder(page, site.url);
  await fill(page, "Name", "tom");
  await pick(page, "1.95");
  await expectTexts(page.locator(".reading")).toEqual(["1.95"]);
  expect([await fieldValue(page, "Row"), await fieldValue(page, "Column")]).toEqual(["tom.com", "Price Last"]);

  await fill(page, "Called", "last");
  await press(page, "My own");
  await fill(page, "Rule 1", "if (new(lest) > 2) notify()");
  await expectTexts(page.locator(".rule mark")).toEqual(["lest"]);
  await fill(page, "Rule 1", "if (new(last) > 2) notify()");
  await press(page, "Start watching");
  await see(page, "first look");

  site.pages["/"] = quotes("2.10", "<tr><td>new.co<td>9<td>9");
  await press(page, "Check now");
  await see(page, "It has changed, which raised 1 alert");
  await expectTexts(page.getByRole("region", { name: "History" }).locator("del, ins")).toEqual(["1.95", "2.10"]);
  await page.getByRole("figure", { name: "last over time" }).locator("canvas").waitFor();
  expect((await mail.received(2))[1].text).toContain("2.10");

  await follow(page, "Edit");
  await see(page, "Over 2 stored versions, this would have sent 1 alert");
  await fill(page, "Rule 1", "if (new(last) > 3) notify()");
  await see(page, "this would have sent 0 alerts");
  await follow(page, "Alerts");
  await see(page, "Sent to me@example.org");
});

test("a selector or a pattern is written from a click or from the keys, and reads what was picked", async () => {
  const [site, { signInUrl }] = await Promise.all([serveSite({ "/": quotes("1.95") }), serveEmpty()]);
  const page = await open(signInUrl);
  await openBuilder(page, site.url);
  await pick(page, "calm");
  await expectTexts(page.locator(".reading")).toEqual(["calm"]);
  await page.mouse.move(0, 0);
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await press(page, "A pattern");
  await pick(page, "1.95");
  await expectTexts(page.locator(".reading")).toEqual(["calm", "Visitors: 17", "1.95"]);
  expect(await fieldValue(page, "Regular expression")).toBe(String.raw`^tom\.com\s+\S+\s*(\S+)`);
  await pick(page, "Gold costs");
  await expectTexts(page.locator(".reading")).toContain("1,900");

  await press(page, "A region");
  await pick(page, "Gold costs");
  await page.getByText("The text that is read now").click();
  await expectTexts(page.locator("details pre")).toEqual(["Gold costs 1,900 an ounce"]);
  expect(await faultsOfView(page)).toEqual([]);
});

const board = (rows: string[], clock: string, notice = "") => `<!doctype html><title>Trains</title>
  ${notice}<p>All lines are open</p><p>Updated at ${clock}</p>
  <table><tr><td><b>Train</b><td><b>Delay</b><td><b>Status</b>${rows.map((row) => `<tr><td>${row.replaceAll(" ", "<td>")}`).join("")}</table>
  <table><tr><td>0.5<td>7.5<tr><td>1.5<td>8.5</table>
  <p>Single<br>Price: 10.00<br>Return<br>Price: 1&nbsp;234,50 €</p>`;

test("clicks are tied to a row's number, a clock's words and the line that was clicked, or said to be by position", async () => {
  const [site, { signInUrl, api }] = await Promise.all([
    serveSite({ "/": board(["8001 33 Late", "8002 44 Late"], "10:42") }),
    serveEmpty(),
  ]);
  const page = await open(signInUrl);
  await openBuilder(page, site.url);
  await fill(page, "Name", "trains");
  await pick(page, "44");
  await expectTexts(page.locator(".reading")).toEqual(["44"]);
  expect([await fieldValue(page, "Row"), await fieldValue(page, "Column")]).toEqual(["8002", "Delay"]);
  await pick(page, "8.5");
  await see(page, "Nothing on the page names that row, column or table, so it is found by position");
  expect(await page.getByRole("checkbox", { name: "Row by position" }).last().isChecked()).toBe(true);
  await expectTexts(page.locator(".reading")).toEqual(["44", "8.5"]);
  expect(await faultsOfView(page)).toEqual([]);
  await press(page, "Remove value");

  await press(page, "A pattern");
  await pick(page, "Return", 7 / 8);
  await expectTexts(page.locator(".reading")).toEqual(["44", "1 234,50"]);
  await press(page, "A part to ignore");
  await pick(page, "Updated at");
  await expect.poll(() => fieldValue(page, "Parts to ignore")).toBe('p:text-like("Updated at #:#")');
  await press(page, "My own");
  await fill(page, "Rule 1", 'if (modified()) notify("{delay} {new(1)} {added()}")');
  await press(page, "Start watching");
  await see(page, "first look");

  site.pages["/"] = board(["8002 44 Late", "8001 33 Late"], "11:05", "<p>Strike on Monday</p>");
  const [{ alerts }] = await collect(
    api.results(await api.call("POST /api/watches/{watch}/check", { params: { watch: "trains" } })),
  );
  expect(alerts.map(({ message }) => message)).toEqual(["44 1 234,50 Strike on Monday"]);
});

test("the form's encoding mends a page, and saving a paused watch does not check it", async () => {
  const body = Buffer.from("<p>\xee\xf2\xea\xf0\xfb\xf2", "latin1");
  const [site, { signInUrl, api }] = await Promise.all([
    serveSite({ "/": (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(body) }),
    serveEmpty(),
  ]);
  const params = { watch: "port" };
  await api.call("POST /api/watches", { body: { name: "port", url: site.url } });
  const { checkedAt } = await api.call("POST /api/watches/{watch}/pause", { params });
  const page = await open(signInUrl);
  await follow(page, "Watches");
  await follow(page, "port");
  await follow(page, "Edit");
  await see(page, "set encoding");
  await page.getByText("Signing in, scripts, encoding").click();
  await fill(page, "Encoding", "windows-1251");
  await press(page, "Open the page");
  await page.frameLocator("iframe").getByText("открыт").waitFor();
  await press(page, "Save");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  const saved = await api.call("GET /api/watches/{watch}", { params });
  expect([saved.definition.encoding, saved.checkedAt]).toEqual(["windows-1251", checkedAt]);
});

test("broken watches come first, with the reason", async () => {
  const [site, { signInUrl, api }] = await Promise.all([
    serveSite({ "/a": quotes("1"), "/z": reply(404) }),
    serveEmpty(),
  ]);
  await api.call("POST /api/watches", { body: ["a", "z"].map((name) => ({ name, url: `${site.url}/${name}` })) });
  await collect(api.results(await api.call("POST /api/watch-checks", { body: { names: ["a", "z"] } })));
  const page = await open(signInUrl);
  await follow(page, "Watches");
  await expectTexts(page.getByRole("list", { name: "Watches" }).getByRole("link")).toEqual(["z", "a"]);
  await see(page, "HTTP 404");
});

test("a list of 5,000 watches keeps only the rows in sight, and reaches the last", async () => {
  // A search node saves watches and checks none.
  const [site, { signInUrl, api }] = await Promise.all([serveSite({}), serveEmpty(["--role", "search"])]);
  const names = Array.from({ length: 5000 }, (_, number) => `watch-${String(number).padStart(4, "0")}`);
  for (let start = 0; start < names.length; start += 1000) {
    await api.call("POST /api/watches", {
      body: names.slice(start, start + 1000).map((name) => ({ name, url: `${site.url}/${name}` })),
    });
  }
  const page = await open(signInUrl);
  await follow(page, "Watches");
  await see(page, "5,000 watches");
  const rows = page.getByRole("list", { name: "Watches" }).getByRole("link");
  await page.keyboard.press("End");
  await expectTexts(rows).toContain("watch-4999");
  expect(await rows.count()).toBeLessThan(50);
  await fill(page, "Filter", "watch-2718");
  await expectTexts(rows).toEqual(["watch-2718"]);
});
