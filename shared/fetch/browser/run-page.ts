import { setMaxListeners } from "node:events";
import type { Platform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import { type Fetched, type FetchedPage, withoutValidators } from "../outcome.ts";
import { MAX_BODY_BYTES } from "../transport.ts";
import { Relay, type Visit } from "./relay.ts";
import type { Chromium } from "./sealed.ts";
import { settle } from "./settle.ts";
import { snapshot } from "./snapshot.ts";
import { type Tab, tabsOf } from "./tabs.ts";
import { addedText, textLengthStep } from "./text-length.ts";

const TIME_LIMIT_MS = 60 * SECOND;

async function load(platform: Platform, tab: Tab, relay: Relay): Promise<Fetched> {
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
  tab.answer = (route) => relay.answer(route);
  await tab.page.goto(url, { waitUntil: "commit", timeout: 0 });
  await settle(tab, relay, () => (relay.fault ? Promise.resolve("much") : look().catch(() => "none")));
  if (relay.fault) return relay.fault;
  const scriptsAdded = await look();
  // Sites bar their counters and carts to robots, and a page that came out filled did not need them.
  if (relay.refusal && scriptsAdded !== "much") return relay.refusal;
  if (last!.html.length > MAX_BODY_BYTES)
    return { kind: "refused", by: "size-limit", reason: "the page grew past 10 MB" };
  const { document } = relay;
  const headers = withoutValidators(document.headers);
  return { ...document, type: "text/html; charset=utf-8", headers, body: last!.html, scriptsAdded };
}

/** Runs a page in Chromium, within the time limit. */
export async function runPage(platform: Platform, source: Chromium, page: FetchedPage, visit: Visit): Promise<Fetched> {
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  const relay = new Relay(platform, page, visit, end.signal);
  const stop = (): void => end.abort();
  const timer = setTimeout(stop, TIME_LIMIT_MS);
  visit.signal?.addEventListener("abort", stop);
  // A script that loops for ever would hang any call into its page.
  const ended = new Promise<never>((_, reject) =>
    end.signal.addEventListener("abort", () =>
      reject(new Error(`the page was not ready in ${TIME_LIMIT_MS / SECOND} s`)),
    ),
  );
  ended.catch(() => undefined);
  try {
    const visitor = `${visit.owner} ${visit.origin} ${visit.since}`;
    return await tabsOf(platform).use(source, visitor, (tab) => Promise.race([ended, load(platform, tab, relay)]));
  } catch (error) {
    if (visit.signal?.aborted) return { kind: "later", after: platform.now(), reason: "stopped" };
    // The next try finds in the cache the scripts that have come by now.
    const retry = end.signal.aborted && relay.pending > 0 && { retryAt: platform.now() };
    return { kind: "failing", reason: reasonOf(error).split("\n", 1)[0]!, ...retry };
  } finally {
    clearTimeout(timer);
    visit.signal?.removeEventListener("abort", stop);
    stop();
  }
}
