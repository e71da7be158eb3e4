import type { Platform } from "../../ports/platform.ts";
import type { BrowserStep } from "../browser-steps.ts";
import { type FetchOptions, fetchUrl } from "../client.ts";
import { Cookies } from "../cookies.ts";
import { type Fetched, type FetchedPage, isHtml, isPassing } from "../outcome.ts";
import type { RenderOptions } from "../render-setting.ts";
import { draftSession, type Script, type Session, type SignIn, storedSession } from "../session.ts";
import { concealedBody, passwordPattern } from "./conceal.ts";
import { renderVisit, visitOf } from "./render.ts";
import { refusedSignIn, SIGNED_OUT } from "./run-steps.ts";

type PageOptions = FetchOptions & RenderOptions;

interface Errand {
  platform: Platform;
  url: string;
  steps: BrowserStep[];
  options: PageOptions;
}

const pathOf = (url: string): string => url.replace(/^https?:|[?#](?!\/).*$/g, "").replace(/\/$/, "");
const passwordsOf = (steps: BrowserStep[], form: number[]): string[] => [steps[form.at(-1)!]?.value ?? ""];
const isOutage = (fetched: Fetched): boolean => fetched.kind === "later" || isPassing(fetched);

/** The watch's own method, body and headers are for its own address. */
function open({ platform, url, options }: Errand, address: string, cookies: Cookies): Promise<Fetched> {
  if (address === url) return fetchUrl(platform, url, { ...options, cookies });
  const headers = new URL(address).origin === new URL(url).origin ? options.headers : {};
  return fetchUrl(platform, address, { ...options, method: "GET", body: undefined, headers, cookies });
}

function perform(errand: Errand, page: FetchedPage, cookies: Cookies, resumed?: Script["resumed"]): Promise<Fetched> {
  const { platform, url, steps, options } = errand;
  return renderVisit(platform, page, { ...visitOf(url, page, options), cookies, script: { url, steps, resumed } });
}

/** Reads the page without signing in, and gives the session as the site has left it. */
async function resume(errand: Errand, session: Session): Promise<[Fetched, Session?]> {
  const cookies = await Cookies.of(session.cookies);
  const opened = await open(errand, session.url, cookies);
  if (opened.kind !== "page") return [opened];
  const isFile = !isHtml(opened) && session.from === errand.steps.length;
  const typed = { values: [], passwords: passwordsOf(errand.steps, session.form) };
  const fetched = isFile
    ? { ...opened, body: concealedBody(opened.body, typed) }
    : await perform(errand, opened, cookies, session);
  if (fetched.kind !== "page") return [fetched];
  const { performed, ...page } = fetched;
  return [page, { ...session, cookies: await cookies.entries(), storage: performed?.storage }];
}

/** Where to go on from: the watch's own address if the site had sent it away to sign in, and else where the form led. */
function wayBack({ url, steps }: Errand, signIn: SignIn, wasSentAway: boolean): Pick<Session, "url" | "from"> {
  const next = steps.findIndex(({ action }, at) => at > signIn.at && action !== "wait");
  if (steps[next]?.action === "goto") return { url: new URL(steps[next].value ?? url, url).href, from: next + 1 };
  const isElsewhere = next < 0 && wasSentAway && pathOf(signIn.url) !== pathOf(url);
  return isElsewhere ? { url, from: steps.length } : { url: signIn.url, from: signIn.at + 1 };
}

/**
 * Runs every step in a browser that the site has never seen. If they sign in, the page is then read as the next check
 * will read it, so that a "Welcome back" is no part of it. Where that cannot be done, there is no session to keep.
 */
async function startAfresh(errand: Errand): Promise<[Fetched, Session?]> {
  const { platform, url, steps } = errand;
  const cookies = new Cookies();
  const opened = await open(errand, url, cookies);
  const denial = "response" in opened && /^40[13]$/.test(`${opened.response?.status}`) ? opened.response : undefined;
  if (opened.kind !== "page" && !denial) return [opened];
  const { headers = {}, body = Buffer.alloc(0) } = denial ?? {};
  const type = headers["content-type"] ?? "text/html";
  const start: FetchedPage =
    opened.kind === "page" ? opened : { kind: "page", url, redirected: false, type, headers, body, at: platform.now() };
  const fetched = await perform(errand, start, cookies);
  if (fetched.kind !== "page") return [fetched];
  const { performed, ...page } = fetched;
  const { signIn, storage } = performed!;
  if (!signIn) return [page];

  const wasSentAway = denial !== undefined || pathOf(signIn.openedAt) !== pathOf(url);
  const held = { form: signIn.form, cookies: await cookies.entries(), storage };
  const way = wayBack(errand, signIn, wasSentAway);
  const resumed = await resume(errand, { ...held, ...way });
  if (isOutage(resumed[0])) return resumed;
  // A site may answer a wrong password with a page that has no form. Its own address then still asks for one.
  if (signIn.isNewPage && !signIn.isProven && (wasSentAway || !signIn.hasNewData)) {
    const [own] = way.url === url ? resumed : await resume(errand, { ...held, url, from: steps.length });
    if (isOutage(own)) return [own];
    if (own.kind === "blocked" && (denial || own.reason === SIGNED_OUT)) return [refusedSignIn(steps, signIn.at)];
  }
  return resumed[0].kind === "page" ? resumed : [page];
}

/** The page that steps lead to. A sign-in among them is skipped while its session lasts, and done again once it ends. */
export async function fetchBySteps(
  platform: Platform,
  url: string,
  steps: BrowserStep[],
  options: PageOptions,
): Promise<Fetched> {
  const errand = { platform, url, steps, options: { ...options, since: options.since ?? platform.now() } };
  const { session: own, method, body, headers, proxy } = options;
  const store = own
    ? storedSession(platform, own.owner, own.edition)
    : draftSession(platform, JSON.stringify([url, steps, method, body, headers, proxy]));
  const kept = await store.read();
  let [fetched, session] = kept && !own?.renew ? await resume(errand, kept) : [];
  if (fetched && isOutage(fetched)) return fetched;
  if (fetched?.kind === "page") fetched.isOfOldSession = true;
  else [fetched, session] = await startAfresh(errand);
  const holdsPassword = session && passwordPattern(passwordsOf(steps, session.form)).test(JSON.stringify(session));
  if (kept || session) await store.write(holdsPassword ? undefined : session);
  return fetched;
}
