import { expect, test } from "vitest";
import { serveService } from "../alert/chat-services.ts";
import { zipOf } from "../import/support.ts";
import { html, serveSite } from "../support/site.ts";
import { faultsOfView, fill, follow, PHONE, press, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

test("a user moves in: a backup, more addresses, actions on many, a channel and the feed, each after a mistake", async () => {
  const [site, { api, signInUrl }] = await Promise.all([serveSite({ "*": html("Port", "News") }), serveEmpty()]);
  const listed = async () => (await api.call("GET /api/watches")).watches;
  const page = await open(signInUrl, PHONE);
  await follow(page, "Watches");
  await follow(page, "Import");
  const choose = (buffer: Buffer) =>
    page.getByLabel("File", { exact: true }).setInputFiles({ name: "file", mimeType: "", buffer });
  await choose(Buffer.from("Nothing of use"));
  await press(page, "Preview");
  await see(page, "The file holds no watch");
  // Its snapshot alone is more than a request may hold.
  const files = {
    "a/watch.json": {
      url: `${site.url}/a`,
      title: "Piers",
      tag: "ports",
      webdriver_js_execute_code: "x()",
      fetch_backend: "html_webdriver",
      paused: true,
    },
    "b/watch.json": { url: `${site.url}/b`, title: "Cranes", tag: "ports" },
    "c/watch.json": { url: "{{ template }}", title: "Daily" },
    "b/1.txt": "x".repeat(5 * 2 ** 20),
  };
  await choose(Buffer.from(await (await zipOf(files, { level: 0 })).arrayBuffer()));
  await press(page, "Preview");
  await see(page, "1 skipped, 1 with a note, 1 whole");
  await see(page, "Its JavaScript is not run.");
  expect([await listed(), await faultsOfView(page)]).toEqual([[], []]);
  await press(page, "Import 2 watches");
  await follow(page, "See the watches");

  await press(page, "Add addresses");
  await fill(page, "Addresses", `${site.url}/x\n${site.url}/y`);
  await fill(page, "Check every", "often");
  await press(page, "Watch them");
  await see(page, "must be a length of time");
  await fill(page, "Check every", "2h");
  await press(page, "Watch them");
  await see(page, "4 watches");

  await page.getByLabel("Select all").check();
  await page.getByLabel("Tag", { exact: true }).selectOption("ports");
  await see(page, "2 selected");
  await press(page, "Pause");
  await see(page, "Paused 2 watches.");
  await press(page, "Tags");
  await press(page, "Change tags");
  await see(page, "Give a tag to add or to remove.");
  await fill(page, "Tags to add", "Old");
  await press(page, "Change tags");
  await see(page, "#ports · #old");
  expect(await faultsOfView(page)).toEqual([]);
  expect((await listed()).filter(({ paused }) => paused).map(({ name }) => name)).toEqual(["cranes", "piers"]);
  await press(page, "Remove 2 watches");
  await press(page, "Remove for good");
  await see(page, "Removed 2 watches.");
  expect(await listed()).toMatchObject([{ schedule: "every 2h" }, { schedule: "every 2h" }]);

  const telegram = await serveService("telegram", Date.now);
  await follow(page, "Settings");
  await press(page, "Add a webhook");
  await fill(page, "Name", "phone");
  await page.getByLabel("Format").selectOption("Telegram");
  await fill(page, "URL", telegram.url.split("?")[0]);
  await press(page, "Save webhook");
  await see(page, "Telegram needs a bot's token and a chat");
  await fill(page, "URL", telegram.url);
  await press(page, "Save webhook");
  await press(page, "Send a test to phone");
  await expect.poll(() => telegram.messages, { timeout: 30_000 }).toHaveLength(1);

  await press(page, "Make an address");
  const feed = await page.getByText(/api\/alerts\/feed\?key=/).innerText();
  expect(await (await fetch(feed)).text()).toContain("<title>Vortal alerts</title>");
});
