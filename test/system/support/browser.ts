import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findBrowser } from "../../../shared/fetch/browser/source.ts";
import { ON_LOOPBACK, startServe } from "../../support/command.ts";
import { temporaryFolder } from "../../support/vortal.ts";
import { clientOf } from "./stack-client.ts";

const OFF_THE_NETWORK = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

function launchChromium() {
  const source = findBrowser();
  if (!source || !("path" in source)) throw new Error("These tests need Chromium on PATH.");
  return chromium.launch({ executablePath: source.path, args: OFF_THE_NETWORK });
}

/** Chromium for a file's tests. A test fails if its page throws, breaks its policy or asks another origin for anything. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async (url: string, options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({ locale: "en-US", ...options });
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const press = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true }).click();
export const follow = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("link", { name, exact: true }).click();
export const fill = (within: Page | Locator, label: string, text: string) =>
  within.getByRole("textbox", { name: label, exact: true }).fill(text);
export const see = (within: Page | Locator, text: string | RegExp) => within.getByText(text).first().waitFor();

export const expectTexts = (items: Locator) => expect.poll(() => items.allInnerTexts(), { timeout: 30_000 });

/** What axe finds serious or critical, and whether the view is wider than the window. */
export async function faultsOfView(page: Page) {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  // A fetched page is not the app's to mend.
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ iframes: false, resultTypes: ["violations"] })`,
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const overflows = await page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth");
  return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(overflows ? ["scrolls sideways"] : [])];
}

/** `vortal serve` on an empty store, until the test ends. */
export async function serveEmpty(args: string[] = [], env?: Record<string, string>) {
  const served = await startServe(["--data", temporaryFolder(), ...ON_LOOPBACK, ...args], env);
  onTestFinished(async () => void (await served.stop()));
  return { ...served, api: clientOf(served) };
}

/** One `vortal serve` and one Chromium for a file's tests. `visit` opens a view in a new, signed-in browser profile. */
export function useApp() {
  const open = useBrowser();
  const folder = mkdtempSync(join(tmpdir(), "vortal-test-"));
  let served: Awaited<ReturnType<typeof startServe>>;
  const app = {
    url: "",
    api: undefined as unknown as ReturnType<typeof clientOf>,
    open,
    async visit(view: string, options?: BrowserContextOptions) {
      const page = await open(served.signInUrl, options);
      await page.getByRole("navigation", { name: "Sections" }).waitFor();
      await page.goto(`${app.url}#/${view}`);
      return page;
    },
  };
  beforeAll(async () => {
    served = await startServe(["--data", folder, ...ON_LOOPBACK]);
    Object.assign(app, { url: served.url, api: clientOf(served) });
  });
  afterAll(async () => {
    await served?.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return app;
}

export const textIn = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true }).inputValue();

/** Waits until the field is marked as wrong, with these words beside it. */
export async function seeFault(within: Page | Locator, label: string, words: string | RegExp) {
  const field = within.getByLabel(label, { exact: true });
  await see(field.locator("xpath=self::*[@aria-invalid='true']/.."), words);
}
