import {
  deleteLogins,
  fitsSecret,
  keepForJob,
  type Login,
  loginsIn,
  readLogins,
  withoutLogin,
  writeLogins,
} from "../fetch/login.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import type { Watch, WatchDefinition } from "./definition.ts";

/** Stands for a header's value in all that is stored or shown. Saving it again keeps the value. */
export const HIDDEN = "(hidden)";

const ownerOf = (watchId: string): string => `watch/${watchId}`;

/** Undefined if the watch needs a login that is not there, as after a restore. */
export async function readLogin(platform: Platform, { id, url, headers }: Watch): Promise<Login | undefined> {
  return headers ? (await readLogins(platform, ownerOf(id)))[new URL(url).origin] : {};
}

export const writeLogin = (platform: Platform, watchId: string, url: string, login: Login): Promise<void> =>
  writeLogins(platform, ownerOf(watchId), { [new URL(url).origin]: login });

export const deleteLogin = (platform: Platform, watchId: string): Promise<void> =>
  deleteLogins(platform, ownerOf(watchId));

function givenLogin({ url, headers = {}, cookie }: WatchDefinition): Login {
  const login = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  return { ...loginsIn([url])[new URL(url).origin], ...login, ...(cookie && { cookie }) };
}

/** Takes the secrets out of a definition. Hidden ones come from the `saved` watch, and only for its own site. */
export async function separateLogin(
  platform: Platform,
  given: WatchDefinition,
  saved: Watch | undefined,
): Promise<{ definition: WatchDefinition; login: Login }> {
  const url = withoutLogin(given.url);
  const login = givenLogin(given);
  const hidden = Object.keys(login).filter((name) => login[name] === HIDDEN);
  const stored = hidden.length > 0 && saved ? await readLogin(platform, { ...saved, url }) : undefined;
  for (const name of hidden) {
    if (!stored?.[name])
      throw new Refusal(`${given.name}: no value of the header ${name} is kept for this site. Give it again.`);
    login[name] = stored[name];
  }
  if (!fitsSecret({ [new URL(url).origin]: login })) {
    throw new Refusal(
      `${given.name}: headers and cookie may take 4 KB in all. Keep only those that sign you in.`,
      "too-large",
    );
  }
  const names = Object.keys(login);
  const headers = names.length > 0 ? Object.fromEntries(names.map((name) => [name, HIDDEN])) : undefined;
  return { definition: { ...given, url, headers, cookie: undefined }, login };
}

/** A draft as a job's input. `loginOwner` names the secret that holds its password, headers and cookie. */
export type SealedDraft = WatchDefinition & { loginOwner?: string };

export async function sealDraft(platform: Platform, draft: WatchDefinition): Promise<SealedDraft> {
  const login = givenLogin(draft);
  if (Object.values(login).every((value) => value === HIDDEN)) return draft;
  const loginOwner = await keepForJob(platform, { [new URL(draft.url).origin]: login });
  return { ...draft, url: withoutLogin(draft.url), headers: undefined, cookie: undefined, loginOwner };
}

export async function unsealDraft(platform: Platform, { loginOwner, ...draft }: SealedDraft): Promise<WatchDefinition> {
  return loginOwner ? { ...draft, headers: Object.values(await readLogins(platform, loginOwner))[0] } : draft;
}
