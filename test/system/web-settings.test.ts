import { expect, test } from "vitest";
import { serveMail } from "../support/mail.ts";
import { serveProvider } from "../support/providers.ts";
import { html, serveSite } from "../support/site.ts";
import { collect } from "../support/vortal.ts";
import { faultsOfView, fill, follow, press, see, seeFault, useApp } from "./support/browser.ts";

const app = useApp();

const settings = () => app.api.call("GET /api/alerts/settings");

test("mail is set up with mistakes, tested over STARTTLS, gathered into a digest, and cleared", async () => {
  const server = await serveMail(undefined, { startTls: true });
  const url = server.url.replace("//", "//ann:secret@");
  const page = await app.visit("settings");
  const mail = page.getByRole("region", { name: "Mail", exact: true });
  await mail.getByLabel("Mail server").fill("mail.example.org");
  await fill(mail, "From", "vortal");
  await press(mail, "Save");
  await seeFault(mail, "From", "is not a mail address");
  await fill(mail, "From", "Vortal <vortal@example.org>");
  await press(mail, "Save");
  await seeFault(mail, "Mail server", "A mail server is written smtp://");
  expect(await faultsOfView(page)).toEqual([]);

  await mail.getByLabel("Mail server").fill(url.replace("smtp:", "smtps:"));
  await fill(mail, "Default recipients", '"Lee, Ann" <ann@example.org>;bo@example.org');
  await press(mail, "Save and send a test");
  await see(mail, "does not use TLS on this port");
  await mail.getByLabel("Another mail server").fill(url);
  await mail.getByText("Saved.").waitFor({ state: "detached" });
  await press(mail, "Save and send a test");
  await see(mail, "A test alert was sent to bo@example.org");
  const sent = { from: "vortal@example.org", secure: true, login: "ann:secret" };
  expect(server.mails).toMatchObject([{ ...sent, to: ["ann@example.org"] }, sent]);

  await mail.getByLabel("one digest a day").check();
  await fill(mail, "Time of day", "noon");
  await press(mail, "Save");
  await seeFault(mail, "Time of day", "such as 08:00");
  await fill(mail, "Time of day", new Date(Date.now() + 12 * 3_600_000).toISOString().slice(11, 16));
  await fill(mail, "Time zone", "");
  await press(mail, "Save");
  await see(mail, "goes out in 12 hours");
  const site = await serveSite({});
  await app.api.call("POST /api/watches", { body: { name: "tides", url: site.url } });
  for (const text of ["Low water", "High water"]) {
    site.pages["/"] = html("Tides", text);
    await collect(app.api.results(await app.api.call("POST /api/watch-checks", { body: { names: ["tides"] } })));
  }
  expect(server.mails).toHaveLength(2);
  await press(mail, "Send it now");
  expect((await server.received(4))[3].text).toContain("High");

  await fill(mail, "From", "");
  await press(mail, "Save");
  await see(mail, "Saved.");
  await press(mail, "Remove the mail server");
  await press(page, "Remove for good");
  await see(mail, "No mail server is set");
  expect(await settings()).toMatchObject({ from: null, mail: { server: null } });

  await app.api.call("POST /api/alerts/settings", { body: { recipients: ["c@example.org"] } });
  await press(mail, "Save");
  await see(mail, "What you typed is still here");
});

test("a search provider is refused without a proper address, and then answers", async () => {
  const provider = await serveProvider("searxng", () => [{ url: "http://127.0.0.1:9/found" }]);
  const form = (await app.visit("settings")).getByRole("region", { name: "Search provider" });
  await form.getByLabel("Provider").selectOption("SearXNG");
  await fill(form, "Address", "my searx");
  await press(form, "Save");
  await seeFault(form, "Address", /address/);
  await fill(form, "Address", provider.url);
  await press(form, "Save and try a search");
  await see(form, "The provider answered with 1 result");
});

test("a bad sign-in link changes nothing, a good one asks, and a revoked token gives way to a new link", async () => {
  const page = await app.visit("settings");
  await fill(page, "New token’s name", "ann/bo");
  await press(page, "Make a token");
  await seeFault(page, "New token’s name", "Takes up to 64 letters");
  await fill(page, "New token’s name", "reader");
  await page.getByRole("button", { name: "Make a token" }).dblclick();
  const link = await page.getByRole("region", { name: "Tokens" }).locator("code").innerText();

  await page.goto(link.slice(0, -3));
  await see(page, "That sign-in link does not work");
  await press(page, "Close");
  await page.goto(link);
  await see(page, "It holds a read-only token");
  expect(await faultsOfView(page)).toEqual([]);
  await press(page, "Stay as I am");
  await follow(page, "Settings");
  await see(page, "Default recipients");

  await page.goto(link);
  await press(page, "Use the link");
  await page.getByText("Read-only", { exact: true }).waitFor();
  const { token } = await app.api.call("POST /api/tokens", { body: { name: "next" } });
  await app.api.call("DELETE /api/tokens/{name}", { params: { name: "reader" } });
  await page.reload();
  await see(page, "That token is unknown or was revoked");
  await page.goto(`${app.url}#token=${token}`);
  await follow(page, "Settings");
  await see(page, "Default recipients");
});

test.each([
  ["watches", (url: string) => ({ url })],
  ["prices", (url: string) => ({ product: "Radio", urls: [url] })],
])("an older form does not bring back one of the %s", async (view, definitionOf) => {
  const { url } = await serveSite({ "/": html("Radio", "A radio for $20.") });
  await app.api.call(`POST /api/${view}`, { body: { name: "radio", ...definitionOf(url) } });
  const page = await app.visit(`${view}/radio/edit`);
  await page.getByRole("button", { name: "Save", exact: true }).waitFor();
  await app.api.call(`DELETE /api/${view}/radio`);

  await press(page, "Save");

  await see(page, "Nothing was saved: someone has removed");
  await expect(app.api.call(`GET /api/${view}/radio`)).rejects.toThrow("There is no");
});
