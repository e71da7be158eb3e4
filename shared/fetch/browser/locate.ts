import type { Locator, Page } from "playwright-core";
import type { BrowserStep } from "../browser-steps.ts";

/** The ways in which words name an element, likeliest first: "Sign in" is the button, and not the heading above it. */
function byWords(page: Page, action: BrowserStep["action"], words: string, exact: boolean): Locator[] {
  const fields = [page.getByLabel(words, { exact }), page.getByPlaceholder(words, { exact })];
  if (action !== "click" && action !== "wait") return fields;
  const controls = (["button", "link"] as const).map((role) => page.getByRole(role, { name: words, exact }));
  return [...controls, page.getByText(words, { exact }), ...fields];
}

function candidates(page: Page, { action, target = "" }: BrowserStep): Locator[] {
  if (/^(\(*\/|xpath[:=])/.test(target)) return [page.locator(`xpath=${target.replace(/^xpath[:=]/, "")}`)];
  const words = target.replace(/^text=/, "");
  const [exactly, loosely] = [byWords(page, action, words, true), byWords(page, action, words, false)];
  if (words !== target) return [...exactly, ...loosely];
  const selected = [page.locator(`css=${target}`), page.locator(`[name=${JSON.stringify(target)}]`)];
  // "Search" is also the name of an element, and "table" a part of "timetable".
  return /^[a-z#.[*:]/.test(target) ? [...selected, ...exactly] : [...exactly, ...loosely, ...selected];
}

/** The first visible element that a step's target names. Words that are no selector find nothing as one. */
export async function locate(page: Page, step: BrowserStep): Promise<Locator | undefined> {
  for (const candidate of candidates(page, step)) {
    const element = candidate.filter({ visible: true }).first();
    if (await element.count().catch(() => 0)) return element;
  }
  return undefined;
}
