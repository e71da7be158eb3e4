import {
  deleteLogins,
  fitsSecret,
  keepForJob,
  type Login,
  readLogins,
  withoutLogin,
  writeLogins,
} from "../fetch/login.ts";
import { HIDDEN, revealed } from "../fetch/login-settings.ts";
import { keepProxyLogin, shownProxy, withProxyLogin } from "../fetch/proxy.ts";
import type { SharedOptions } from "../fetch/shared-fetch.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { readsJson, type Watch, type WatchDefinition } from "./definition.ts";
import { renderOf } from "./render.ts";
import { hidden, secretSettings, secretsOf, shown } from "./secrets.ts";

export const ownerOf = (watchId: string): string => `watch/${watchId}`;

export const hasLogin = (watch: WatchDefinition): boolean => secretSettings(watch).length > 0;

/** Undefined if the watch needs a login that is not there, as after a restore. */
export async function readLogin(platform: Platform, watch: Watch): Promise<Login | undefined> {
  return hasLogin(watch) ? (await readLogins(platform, ownerOf(watch.id)))[new URL(watch.url).origin] : {};
}

export const writeLogin = (platform: Platform, watchId: string, url: string, login: Login): Promise<void> =>
  writeLogins(platform, ownerOf(watchId), { [new URL(url).origin]: login });

export const deleteLogin = (platform: Platform, watchId: string): Promise<void> =>
  deleteLogins(platform, ownerOf(watchId));

/** A definition without its secrets, and those secrets. */
export interface Separated {
  definition: WatchDefinition;
  login: Login;
  /** With its password. */
  proxy: string | undefined;
}

/** The same, with the watch that has its name now. */
export interface Accepted extends Separated {
  saved: Watch | undefined;
}

/** How a watch's page is asked for. A server that has both gives JSON only to a client that prefers it. */
export function requestOf({ definition, login, proxy }: Separated): SharedOptions & { url: string } {
  const { headers, body, steps } = shown(definition, login);
  return {
    ...definition,
    proxy,
    render: renderOf(definition),
    method: definition.method && (definition.method === "post" ? "POST" : "GET"),
    headers: { ...(readsJson(definition) && { accept: "application/json, */*;q=0.8" }), ...headers },
    body,
    steps,
  };
}

/** Takes the secrets out of a definition. Hidden ones come from the `saved` watch, and only for its own site. */
export async function separateLogin(
  platform: Platform,
  given: WatchDefinition,
  saved: Watch | undefined,
): Promise<Separated> {
  const url = withoutLogin(given.url);
  const login = await revealed(
    given.name,
    secretsOf(given),
    async () => saved && readLogin(platform, { ...saved, url }),
  );
  if (!fitsSecret({ [new URL(url).origin]: login })) {
    throw new Refusal(
      `${given.name}: headers, cookie, body and what steps fill in may take 4 KB in all. Keep only what the site needs.`,
      "too-large",
    );
  }
  const proxy = await withProxyLogin(platform, saved && ownerOf(saved.id), given.proxy);
  return { definition: { ...given, url, ...hidden(given, login), proxy: shownProxy(proxy) }, login, proxy };
}

/** A draft as a job's input. `loginOwner` names the secret that holds its login. */
export type SealedDraft = WatchDefinition & { loginOwner?: string };

export async function sealDraft(platform: Platform, draft: WatchDefinition): Promise<SealedDraft> {
  const login = secretsOf(draft);
  const proxy = shownProxy(draft.proxy);
  if (Object.values(login).every((value) => value === HIDDEN) && proxy === draft.proxy) return draft;
  const loginOwner = await keepForJob(platform, { [new URL(draft.url).origin]: login });
  await keepProxyLogin(platform, loginOwner, draft.proxy);
  return { ...draft, url: withoutLogin(draft.url), ...hidden(draft, {}), proxy, loginOwner };
}

export async function unsealDraft(platform: Platform, { loginOwner, ...draft }: SealedDraft): Promise<WatchDefinition> {
  if (!loginOwner) return draft;
  const [login = {}] = Object.values(await readLogins(platform, loginOwner));
  return { ...draft, ...shown(draft, login), proxy: await withProxyLogin(platform, loginOwner, draft.proxy) };
}
