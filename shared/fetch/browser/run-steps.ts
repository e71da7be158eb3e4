import type { Page } from "playwright-core";
import { type BrowserStep, namesPassword, stepFailure } from "../browser-steps.ts";
import type { Cookies } from "../cookies.ts";
import type { Failure, Fetched, FetchedPage } from "../outcome.ts";
import type { Script, SignIn, Storage } from "../session.ts";
import { act, rest, type Stage, StepFailed, waitFor } from "./act.ts";
import type { Typed } from "./conceal.ts";
import { locate } from "./locate.ts";
import type { Relay } from "./relay.ts";

export interface Performed {
  kind: "performed";
  typed: Typed;
  signIn?: SignIn;
  storage: Storage;
}

type Outcome = Performed | Exclude<Fetched, FetchedPage>;

export const SIGNED_OUT = "the site shows its sign-in form";

export const refusedSignIn = (steps: BrowserStep[], at: number): Failure => ({
  kind: "blocked",
  reason: stepFailure(
    steps,
    at,
    "the site still asks for the password. Check what is filled in; if that is right, add a step that waits for something which shows only once signed in",
  ),
});

const READ_STORAGE = `({ origin: location.origin, local: { ...localStorage }, session: { ...sessionStorage } })`;
/** Only once, so that what the site then removes stays removed. */
const WRITE_STORAGE = `({ origin, local, session }) => {
  if (location.origin !== origin || sessionStorage.getItem("vortal")) return;
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session, { vortal: "restored" });
}`;

export async function restoreStorage(page: Page, { resumed }: Script): Promise<void> {
  if (resumed?.storage) await page.addInitScript(`(${WRITE_STORAGE})(${JSON.stringify(resumed.storage)})`);
}

/** Hands the jar the cookies that scripts have set, and gives all that the site has left in the browser. */
async function siteData(page: Page, cookies: Cookies): Promise<{ storage: Storage; digest: string }> {
  for (const { name, value, domain, path, httpOnly, secure } of await page.context().cookies()) {
    const url = new URL(path, `${secure ? "https" : "http"}://${domain.replace(/^\./, "")}`);
    const isKnown = (await cookies.linesFor(url)).some((line) => line.startsWith(`${name}=`));
    const scope = `; Path=${path}${domain.startsWith(".") ? `; Domain=${domain}` : ""}${secure ? "; Secure" : ""}`;
    if (!httpOnly && !isKnown) await cookies.receive(url, [`${name}=${value}${scope}`]);
  }
  const storage = await page.evaluate<Storage>(READ_STORAGE).catch(() => ({ origin: "", local: {}, session: {} }));
  const pairs = (await cookies.entries()).map(([, line]) => line.split(";", 1)[0]);
  return { storage, digest: JSON.stringify([pairs, storage.local, storage.session]) };
}

/** The fields that are filled together with the one of step `at`. */
function formAround(steps: BrowserStep[], at: number): number[] {
  const start = steps.slice(0, at).findLastIndex(({ action }) => /click|press|goto/.test(action)) + 1;
  return steps.flatMap(({ action }, index) => (action === "fill" && index >= start && index <= at ? [index] : []));
}

async function showsForm(page: Page, steps: BrowserStep[], form: number[]): Promise<boolean> {
  for (const at of form) if (!(await locate(page, steps[at]!))) return false;
  return true;
}

/** A password that has been typed, and what the page and the site's data were at that moment. */
interface Attempt {
  form: number[];
  document: FetchedPage;
  digest: string;
  /** The last click or key press while the form was there. */
  sentAt?: number;
  /** The step after which the form was gone, and the address then. */
  left?: { at: number; url: string; isNewPage: boolean; hasNewData: boolean };
  /** A later step found its element. */
  isProven: boolean;
}

/** Runs the steps in a page that has begun to load. It tells a sign-in by a password's field, and follows how it goes. */
export async function runSteps(stage: Stage, { steps, resumed }: Script, cookies: Cookies): Promise<Outcome> {
  const { relay } = stage;
  const { page } = stage.tab;
  const passwordSteps = new Set(resumed?.form.slice(-1));
  let attempt: Attempt | undefined;
  const isAsked = (form: number[]): Promise<boolean> => showsForm(page, steps, form);
  const noteLeaving = async (attempt: Attempt, at: number): Promise<void> => {
    const hasNewData = (await siteData(page, cookies)).digest !== attempt.digest;
    attempt.left = { at, url: page.url(), isNewPage: relay.document !== attempt.document, hasNewData };
  };

  await rest(stage);
  if (relay.fault) return relay.fault;
  if (resumed && (await isAsked(resumed.form))) return { kind: "blocked", reason: SIGNED_OUT };
  const openedAt = page.url();
  for (const [at, step] of steps.entries()) {
    if (at < (resumed?.from ?? 0)) continue;
    relay.beginStep(at);
    const acted = await act(stage, step).catch((error: unknown) => {
      if (error instanceof StepFailed) return error;
      throw error;
    });
    const fault = relay.fault as Relay["fault"];
    if (fault && "reason" in fault) return { ...fault, reason: relay.atStep(fault.reason) };
    if (acted instanceof StepFailed) {
      const isRefused = attempt?.sentAt !== undefined && (await isAsked(attempt.form));
      const cause = isRefused ? `${acted.message}, and still asks for the password` : acted.message;
      return { kind: isRefused ? "blocked" : "failing", reason: relay.atStep(cause) };
    }
    if (acted === "filled-password") {
      passwordSteps.add(at);
      const { digest } = await siteData(page, cookies);
      attempt = { form: formAround(steps, at), document: relay.document, digest, isProven: false };
    } else if (attempt && acted === "done") {
      attempt.isProven ||= step.target !== undefined && (attempt.left !== undefined || step.action === "wait");
      if (attempt.left) continue;
      if (/click|press/.test(step.action)) attempt.sentAt = at;
      if (!(await isAsked(attempt.form))) await noteLeaving(attempt, at);
      else if (relay.document !== attempt.document) return refusedSignIn(steps, attempt.sentAt ?? at);
    }
  }

  if (resumed && (await isAsked(resumed.form))) return { kind: "blocked", reason: SIGNED_OUT };
  // An app may leave its form in view once signed in. Then only a step that waits for something else can tell.
  if (attempt?.sentAt !== undefined && (attempt.left || !attempt.isProven)) {
    const { form, left, sentAt } = attempt;
    const isGone = async (): Promise<boolean> => !(await isAsked(form));
    if (!(await (left ? isGone() : waitFor(stage, isGone)))) return refusedSignIn(steps, sentAt);
    if (!left) await rest(stage).then(() => noteLeaving(attempt, steps.length - 1));
  }
  const filled = [...steps.entries()].filter(([, { action, value }]) => action === "fill" && value);
  const passwords = filled.filter(([at, step]) => passwordSteps.has(at) || namesPassword(step));
  const valuesOf = (entries: typeof filled): string[] => entries.map(([, { value }]) => value!);
  return {
    kind: "performed",
    typed: { values: valuesOf(filled), passwords: valuesOf(passwords) },
    signIn: attempt?.left && { ...attempt.left, form: attempt.form, isProven: attempt.isProven, openedAt },
    storage: (await siteData(page, cookies)).storage,
  };
}
