import { expect, test } from "vitest";
import { html, serveSite } from "../support/site.ts";
import { faultsOfView, fill, press, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

async function openForm(signInUrl: string, view: string) {
  const page = await open(signInUrl);
  await see(page, "Settings");
  await page.goto(new URL(`#/${view}`, signInUrl).href);
  return page;
}

test("an older form does not make a topic public again, and keeps what was typed", async () => {
  const { api, signInUrl } = await serveEmpty();
  await api.call("POST /api/topics", { body: { name: "ships", public: true } });
  const [older, newer] = [
    await openForm(signInUrl, "topics/ships/edit"),
    await openForm(signInUrl, "topics/ships/edit"),
  ];
  await fill(older, "Title", "Ships of the line");
  await newer.getByRole("checkbox", { name: "Public" }).uncheck();
  await press(newer, "Save");
  await newer.waitForURL(/ships$/);

  await press(older, "Save");

  await see(older, 'Nothing was saved: someone has changed the topic "ships"');
  expect(await older.getByRole("textbox", { name: "Title" }).inputValue()).toBe("Ships of the line");
  expect(await faultsOfView(older)).toEqual([]);
  expect((await api.call("GET /api/topics/{topic}", { params: { topic: "ships" } })).definition.public).toBe(false);
});

test("an older form does not bring back a watch or a price watch", async () => {
  const { api, signInUrl } = await serveEmpty();
  const { url } = await serveSite({ "/": html("Radio", "A radio for $20.") });
  for (const [view, body] of [
    ["watches", { name: "radio", url }],
    ["prices", { name: "radio", product: "Radio", urls: [url] }],
  ]) {
    await api.call(`POST /api/${view}`, { body });
    const page = await openForm(signInUrl, `${view}/radio/edit`);
    await page.getByRole("button", { name: "Save", exact: true }).waitFor();
    await api.call(`DELETE /api/${view}/radio`);

    await press(page, "Save");

    await see(page, "Nothing was saved: someone has removed");
    expect((await api.call(`GET /api/${view}`))[view]).toEqual([]);
  }
});

test("the mail form can be saved again and again, until the settings change elsewhere", async () => {
  const { api, signInUrl } = await serveEmpty();
  const page = await openForm(signInUrl, "settings");
  const form = page.locator("form", { hasText: "Default recipients" });
  for (const recipient of ["a@example.org", "b@example.org"]) {
    await fill(form, "Default recipients", recipient);
    await press(form, "Save");
    await expect.poll(async () => (await api.call("GET /api/alerts/settings")).recipients).toEqual([recipient]);
    await see(form, "Saved.");
  }
  await api.call("POST /api/alerts/settings", { body: { recipients: ["c@example.org"] } });
  await press(form, "Save");
  await see(form, "What you typed is still here");
});
