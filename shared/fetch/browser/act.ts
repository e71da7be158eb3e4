import type { Locator } from "playwright-core";
import { SECOND } from "../../text/duration.ts";
import { type BrowserStep, waitMs } from "../browser-steps.ts";
import { locate } from "./locate.ts";
import { isSameSite, type Relay } from "./relay.ts";
import { settle } from "./settle.ts";
import type { Tab } from "./tabs.ts";

/** How long an element may take to appear, not counting the time for which the page waits on a request. */
const PATIENCE_MS = 10 * SECOND;
const POLL_MS = 100;

/** Its message is Vortal's own. Playwright's would repeat what was filled in. */
export class StepFailed extends Error {}

/** A tab, and the address whose steps run in it. */
export interface Stage {
  tab: Tab;
  relay: Relay;
  url: string;
}

/** Waits until the page has done what the last step set off. */
export function rest({ tab, relay }: Stage): Promise<void> {
  const hasText = (): Promise<unknown> => tab.page.evaluate("document.body.innerText.trim() !== ''").catch(() => false);
  return settle(tab, relay, async () => (relay.fault || (await hasText()) ? "much" : "none"));
}

/** Asks until there is an answer, the page has failed, or patience runs out. */
export async function waitFor<T>({ tab, relay }: Stage, ask: () => Promise<T>): Promise<T> {
  for (let left = PATIENCE_MS; ; ) {
    const askedAt = Date.now();
    const answer = await ask();
    if (answer || left <= 0 || relay.fault) return answer;
    await tab.page.waitForTimeout(POLL_MS);
    if (relay.pending === 0) left -= Date.now() - askedAt;
  }
}

async function fill({ tab, url }: Stage, field: Locator, text: string): Promise<boolean> {
  // A handle dies with its document, so the address that is checked is the one that gets the text.
  const element = (await field.elementHandle({ timeout: PATIENCE_MS }))!;
  const here = new URL(tab.page.url());
  if (!isSameSite(here.href, url) || (url.startsWith("https:") && here.protocol !== "https:"))
    throw new StepFailed(`the field is at ${here.origin}, and text is filled in only on the watch's own site`);
  const isPassword = (await element.getAttribute("type"))?.toLowerCase() === "password";
  await element.fill(text, { timeout: PATIENCE_MS });
  return isPassword;
}

async function operate(stage: Stage, { action, value = "" }: BrowserStep, element: Locator): Promise<Acted> {
  const patient = { timeout: PATIENCE_MS };
  if (action === "fill") return (await fill(stage, element, value)) ? "filled-password" : "done";
  if (action === "select") await element.selectOption(value, patient);
  if (action === "check" || action === "uncheck") await element.setChecked(action === "check", patient);
  // These two also wait for the page that they ask for, which comes at the host's pace.
  if (action === "press") await element.press(value, { timeout: 0 });
  if (action === "click") await element.click({ ...patient, trial: true }).then(() => element.click({ timeout: 0 }));
  return "done";
}

const CANNOT: Partial<Record<BrowserStep["action"], string>> = {
  fill: "it is not a field that takes this text",
  select: "it is not a list with that option",
  click: "it is disabled, or something covers it",
  press: "there is no such key",
};

export type Acted = "done" | "filled-password" | "passed-over";

/** Does one step, and waits for what it sets off. */
export async function act(stage: Stage, step: BrowserStep): Promise<Acted> {
  const { page } = stage.tab;
  const { action, target, value, optional } = step;
  let acted: Acted = "done";
  if (action === "goto") {
    const to = new URL(value ?? "", stage.url).href;
    await page.goto(value ? to : stage.url, { waitUntil: "commit", timeout: 0 }).catch(() => {
      if (!stage.relay.fault) throw new StepFailed("the page could not be opened");
    });
  } else if (action === "wait" && value) await page.waitForTimeout(waitMs(value));
  else {
    const find = (): Promise<Locator | undefined> => locate(page, step);
    const focused = page.locator(":focus, body").last();
    const element = target ? await (optional ? find() : waitFor(stage, find)) : focused;
    if (!element && optional) return "passed-over";
    if (!element) throw new StepFailed("the page shows no such element");
    acted = await operate(stage, step, element).catch((error: unknown) => {
      throw error instanceof StepFailed
        ? error
        : new StepFailed(CANNOT[action] ?? "it is not a box that can be ticked");
    });
  }
  if (action !== "fill") await rest(stage);
  return acted;
}
