import type { Page } from "playwright-core";
import { SECOND } from "../../text/duration.ts";

/** A page is at rest when, for this long, it has not changed, waited on a timer or had a request under way. */
const QUIET_MS = 100;
/** A longer timer is taken for a time-out or a carousel, not for the wait before a page's content. */
const LONGEST_TIMER_MS = 5 * SECOND;
/** One that never rests, such as a ticker, is taken as it is this long after its last request. */
const RESTLESS_MS = LONGEST_TIMER_MS + SECOND;
/** One that has shown nothing yet may be busy where that cannot be seen, as in a worker or a database. */
const BLANK_MS = 2 * SECOND;
/** A request that is open for this long, while the page is filled, is a way to push news to it. */
const LONG_POLL_MS = 10 * SECOND;

/** Runs before a page's own scripts. A timer counts until three of its length have fired, which makes it a clock. */
const WATCH_TIMERS = `{
  const { setTimeout: later, setInterval: every, clearTimeout: clear } = window;
  const waiting = new Set(), fired = new Map();
  const watched = (start) => (run, ms = 0, ...rest) => {
    if (typeof run !== "function") return start(run, ms, ...rest);
    const id = start(() => {
      if (waiting.delete(id)) fired.set(ms, (fired.get(ms) ?? 0) + 1);
      run.apply(window, rest);
    }, ms);
    if (ms > ${QUIET_MS / 2} && ms <= ${LONGEST_TIMER_MS} && !(fired.get(ms) >= 3)) waiting.add(id);
    return id;
  };
  window.setTimeout = watched(later);
  window.setInterval = watched(every);
  window.clearTimeout = window.clearInterval = (id) => { waiting.delete(id); clear(id); };
  window[Symbol.for("vortal.rests")] = () => new Promise((resolve) => {
    let rests = waiting.size === 0 && document.readyState === "complete";
    const observer = new MutationObserver(() => { rests = false; });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    later(() => { observer.disconnect(); resolve(rests && waiting.size === 0); }, ${QUIET_MS});
  });
}`;

/** A tab's requests as its page sees them: from before Vortal is asked, until after the answer has been taken in. */
export interface Activity {
  open: Set<string>;
  events: number;
}

export async function observe(page: Page): Promise<Activity> {
  const activity: Activity = { open: new Set(), events: 0 };
  const session = await page.context().newCDPSession(page);
  const end = ({ requestId }: { requestId: string }): void => {
    if (activity.open.delete(requestId)) activity.events++;
  };
  session.on("Network.requestWillBeSent", ({ requestId, type = "" }) => {
    if (type === "Document") activity.open.clear();
    if (/^(Script|Stylesheet|XHR|Fetch)$/.test(type)) activity.open.add(requestId);
  });
  session.on("Network.loadingFinished", end).on("Network.loadingFailed", end);
  await Promise.all([session.send("Network.enable", { maxTotalBufferSize: 0 }), page.addInitScript(WATCH_TIMERS)]);
  return activity;
}

/** The requests that Vortal is answering for a page, apart from its polling. */
export interface Requests {
  pending: number;
  /** When one last began or ended. */
  activeAt: number;
}

/** Waits until a page has done what it does by itself. `addedText` tells how much its scripts have written so far. */
export async function settle(
  { page, activity }: { page: Page; activity: Activity },
  requests: Requests,
  addedText: () => Promise<"none" | "some" | "much">,
): Promise<void> {
  const startedAt = Date.now();
  let [isBlank, mayBeLongPoll] = [false, true];
  while (!page.isClosed()) {
    const { events } = activity;
    // There is nothing to ask while the page is going to another.
    const rests = await page
      .evaluate(`window[Symbol.for("vortal.rests")]()`)
      .catch(() => page.waitForTimeout(QUIET_MS));
    const idleMs = Date.now() - Math.max(requests.activeAt, startedAt);
    if (!rests || idleMs < LONG_POLL_MS) mayBeLongPoll = true;
    if (!rests) isBlank = false;
    if (requests.pending > 0) {
      if (idleMs < LONG_POLL_MS || !mayBeLongPoll) continue;
      if ((await addedText()) === "much") return;
      mayBeLongPoll = false;
    } else if (idleMs >= RESTLESS_MS) return;
    else if (rests && activity.open.size === 0 && activity.events === events) {
      isBlank ||= idleMs < BLANK_MS && (await addedText()) === "none";
      if (!isBlank || idleMs >= BLANK_MS) return;
    }
  }
}
