import { setMaxListeners } from "node:events";
import type { Platform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import { SECOND } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import { type Fetched, type FetchedPage, isHtml, withoutValidators } from "../outcome.ts";
import type { Script } from "../session.ts";
import { MAX_BODY_BYTES } from "../transport.ts";
import { conceal, concealedBody, concealedUrl } from "./conceal.ts";
import { Relay, type Visit } from "./relay.ts";
import { restoreStorage, runSteps } from "./run-steps.ts";
import { screenshot } from "./screenshot.ts";
import type { Chromium } from "./sealed.ts";
import { settle } from "./settle.ts";
import { snapshot } from "./snapshot.ts";
import { type Tab, tabsOf } from "./tabs.ts";
import { addedText, textLengthStep } from "./text-length.ts";

const TIME_LIMIT_MS = 60 * SECOND;
/** Within the 90 s that the render function has. */
const STEPS_TIME_LIMIT_MS = 80 * SECOND;

/** The page as the browser now has it. */
async function rendered({ page }: Tab, { document }: Relay, visit: Visit, html: Buffer): Promise<Fetched> {
  if (html.length > MAX_BODY_BYTES) return { kind: "refused", by: "size-limit", reason: "the page grew past 10 MB" };
  const headers = withoutValidators(document.headers);
  const picture = visit.screenshot ? await screenshot(page) : undefined;
  return { ...document, type: "text/html; charset=utf-8", headers, body: html, screenshot: picture };
}

/** Its tab is closed afterwards, so that nothing of a sign-in is left in it. */
async function loadWithSteps(tab: Tab, relay: Relay, visit: Visit, script: Script): Promise<Fetched> {
  const { page } = tab;
  try {
    await restoreStorage(page, script);
    await page.goto(relay.document.url, { waitUntil: "commit", timeout: 0 });
    const outcome = await runSteps({ tab, relay, url: script.url }, script, visit.cookies);
    if (outcome.kind !== "performed") return outcome;
    const { typed, signIn, storage } = outcome;
    const { document } = relay;
    const told = { url: concealedUrl(document.url, typed), redirected: false, performed: { signIn, storage } };
    if (!isHtml(document)) return { ...document, ...told, body: concealedBody(document.body, typed) };
    await conceal(page, typed);
    const fetched = await rendered(tab, relay, visit, await snapshot(page, told.url));
    return fetched.kind === "page" ? { ...fetched, ...told, scriptsAdded: "much" } : fetched;
  } finally {
    await page.close();
  }
}

async function load(platform: Platform, tab: Tab, relay: Relay, visit: Visit): Promise<Fetched> {
  tab.answer = (route) => relay.answer(route);
  if (visit.script) return loadWithSteps(tab, relay, visit, visit.script);
  const { url, type, body } = relay.document;
  const lengthOf = (html: Buffer, type = "text/html; charset=utf-8"): Promise<number> =>
    platform.compute(textLengthStep, { url, type, body: html }).catch(() => 0);
  const served = lengthOf(body, type);
  let last: { html: Buffer; length: number } | undefined;
  const look = async (): Promise<NonNullable<FetchedPage["scriptsAdded"]>> => {
    const html = await snapshot(tab.page, relay.document.url);
    if (!last?.html.equals(html)) last = { html, length: html.length > MAX_BODY_BYTES ? 0 : await lengthOf(html) };
    return addedText(await served, last.length);
  };
  await tab.page.goto(url, { waitUntil: "commit", timeout: 0 });
  await settle(tab, relay, () => (relay.fault ? Promise.resolve("much") : look().catch(() => "none")));
  if (relay.fault) return relay.fault;
  const scriptsAdded = await look();
  // Sites bar their counters and carts to robots, and a page that came out filled did not need them.
  if (relay.refusal && scriptsAdded !== "much") return relay.refusal;
  const fetched = await rendered(tab, relay, visit, last!.html);
  return fetched.kind === "page" ? { ...fetched, scriptsAdded } : fetched;
}

/** Runs a page in Chromium, within the time limit. */
export async function runPage(platform: Platform, source: Chromium, page: FetchedPage, visit: Visit): Promise<Fetched> {
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  const relay = new Relay(platform, page, visit, end.signal);
  const stop = (): void => end.abort();
  const limitMs = visit.script ? STEPS_TIME_LIMIT_MS : TIME_LIMIT_MS;
  const timer = setTimeout(stop, limitMs);
  visit.signal?.addEventListener("abort", stop);
  // A script that loops for ever would hang any call into its page.
  const ended = new Promise<never>((_, reject) =>
    end.signal.addEventListener("abort", () => reject(new Error(`the page was not ready in ${limitMs / SECOND} s`))),
  );
  ended.catch(() => undefined);
  try {
    const visitor = visit.script ? newId() : `${visit.owner} ${visit.origin} ${visit.since}`;
    return await tabsOf(platform).use(source, visitor, (tab) =>
      Promise.race([ended, load(platform, tab, relay, visit)]),
    );
  } catch (error) {
    if (visit.signal?.aborted) return { kind: "later", after: platform.now(), reason: "stopped" };
    // The next try finds in the cache the scripts that have come by now.
    const retry = end.signal.aborted && relay.pending > 0 && { retryAt: platform.now() };
    // Playwright's own words may quote an address with a form's fields in it.
    const cause =
      visit.script && !end.signal.aborted ? "the browser lost the page" : reasonOf(error).split("\n", 1)[0]!;
    return { kind: "failing", reason: relay.atStep(cause), ...retry };
  } finally {
    clearTimeout(timer);
    visit.signal?.removeEventListener("abort", stop);
    stop();
  }
}
