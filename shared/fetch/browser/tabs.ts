import type { Browser, Page, Request, Route } from "playwright-core";
import { perPlatform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { type Chromium, openBrowser, sealedContext } from "./sealed.ts";
import { type Activity, observe } from "./settle.ts";

export interface Tab {
  page: Page;
  activity: Activity;
  /** Answers the requests of the page that is open. */
  answer?(route: Route): Promise<void>;
}

const IDLE_MS = 20 * SECOND;
const MAX_IDLE_TABS = 4;
/** A page that will not let go of its tab in this time loses it. */
const LEAVE_MS = 10 * SECOND;

const discard = ({ page }: Tab): Promise<void> =>
  page
    .context()
    .close()
    .catch(() => undefined);

/** Frames and pop-ups get no document. A pop-up's first request has no frame yet. */
function isOwn(page: Page, request: Request): boolean {
  try {
    return !request.isNavigationRequest() || request.frame() === page.mainFrame();
  } catch {
    return false;
  }
}

/** One Chromium and its tabs. It is closed when idle, and when the process stops. */
class Tabs {
  readonly #stopping: AbortSignal;
  readonly #idle: { visitor: string; tab: Tab }[] = [];
  #open: { source: string; browser: Promise<Browser> } | undefined;
  #busy = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
    stopping.addEventListener("abort", () => this.#busy === 0 && this.#close());
  }

  /**
   * Lends a blank tab. A new one costs several times what a page does, so pages of the same `visitor` reuse theirs,
   * with its cookies and storage. One whose `work` throws is closed, which ends whatever still runs in it.
   */
  async use<T>(source: Chromium, visitor: string, work: (tab: Tab) => Promise<T>): Promise<T> {
    this.#busy++;
    clearTimeout(this.#timer);
    let tab: Tab | undefined;
    try {
      const browser = await this.#browser(source);
      const at = this.#idle.findIndex((idle) => idle.visitor === visitor && !idle.tab.page.isClosed());
      tab = at < 0 ? await this.#newTab(browser) : this.#idle.splice(at, 1)[0]!.tab;
      const result = await work(tab);
      await this.#keep(visitor, tab);
      return result;
    } catch (error) {
      if (tab) await discard(tab);
      throw error;
    } finally {
      if (--this.#busy === 0 && this.#stopping.aborted) this.#close();
      else if (this.#busy === 0) this.#timer = setTimeout(() => this.#close(), IDLE_MS).unref();
    }
  }

  async #browser(chromium: Chromium): Promise<Browser> {
    const [known, source] = [this.#open, JSON.stringify(chromium)];
    const browser = await known?.browser.catch(() => undefined);
    if (this.#open === known && (!browser?.isConnected() || known?.source !== source)) {
      this.#close();
      this.#open = { source, browser: openBrowser(chromium) };
    }
    return this.#open!.browser;
  }

  async #newTab(browser: Browser): Promise<Tab> {
    const context = await sealedContext(browser);
    const page = await context.newPage();
    const tab: Tab = { page, activity: await observe(page) };
    page.on("popup", (popup) => void popup.close().catch(() => undefined));
    await context.route(
      () => true,
      (route) =>
        (tab.answer && isOwn(page, route.request()) ? tab.answer(route) : route.abort()).catch(() => undefined),
    );
    return tab;
  }

  async #keep(visitor: string, tab: Tab): Promise<void> {
    tab.answer = undefined;
    try {
      await tab.page.goto("about:blank", { waitUntil: "commit", timeout: LEAVE_MS });
    } catch {
      return discard(tab);
    }
    if (this.#idle.push({ visitor, tab }) > MAX_IDLE_TABS) await discard(this.#idle.shift()!.tab);
  }

  #close(): void {
    this.#open?.browser.then((browser) => browser.close()).catch(() => undefined);
    this.#open = undefined;
    this.#idle.length = 0;
  }
}

export const tabsOf = perPlatform(({ process }) => new Tabs(process.stopping));
