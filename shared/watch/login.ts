import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import type { Watch, WatchDefinition } from "./definition.ts";

/** Stands for a header's value in all that is stored or shown. Saving it again keeps the value. */
export const HIDDEN = "(hidden)";
const MAX_LOGIN_BYTES = 4000;

/** Headers, by their names in lower case. */
export type Login = Record<string, string>;

const secretOf = (watchId: string): string => `watch/${watchId}`;

/** Undefined if the watch needs a login that is not there, as after a restore. */
export async function readLogin({ secrets }: Platform, { id, url, headers }: Watch): Promise<Login | undefined> {
  if (!headers) return {};
  const stored = JSON.parse((await secrets.get(secretOf(id))) ?? "{}") as { origin?: string; login?: Login };
  return stored.origin === new URL(url).origin ? stored.login : undefined;
}

export function writeLogin({ secrets }: Platform, watchId: string, url: string, login: Login): Promise<void> {
  return secrets.set(secretOf(watchId), JSON.stringify({ origin: new URL(url).origin, login }));
}

export const deleteLogin = ({ secrets }: Platform, watchId: string): Promise<void> => secrets.delete(secretOf(watchId));

function givenLogin({ url, headers = {}, cookie }: WatchDefinition): { url: string; login: Login } {
  const login = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  if (cookie) login.cookie = cookie;
  const address = new URL(url);
  if (!address.username && !address.password) return { url, login };
  const pair = `${address.username}:${address.password}`.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  Object.assign(address, { username: "", password: "" });
  return { url: address.href, login: { authorization: `Basic ${btoa(pair)}`, ...login } };
}

/** Takes the secrets out of a definition. Hidden ones come from the `saved` watch, and only for its own site. */
export async function separateLogin(
  platform: Platform,
  given: WatchDefinition,
  saved: Watch | undefined,
): Promise<{ definition: WatchDefinition; login: Login }> {
  const { url, login } = givenLogin(given);
  const hidden = Object.keys(login).filter((name) => login[name] === HIDDEN);
  const stored = hidden.length > 0 && saved ? await readLogin(platform, { ...saved, url }) : undefined;
  for (const name of hidden) {
    if (!stored?.[name])
      throw new Refusal(`${given.name}: no value of the header ${name} is kept for this site. Give it again.`);
    login[name] = stored[name];
  }
  if (JSON.stringify([new URL(url).origin, login]).length > MAX_LOGIN_BYTES) {
    throw new Refusal(
      `${given.name}: headers and cookie may take 4 KB in all. Keep only those that sign you in.`,
      "too-large",
    );
  }
  const names = Object.keys(login);
  const headers = names.length > 0 ? Object.fromEntries(names.map((name) => [name, HIDDEN])) : undefined;
  return { definition: { ...given, url, headers, cookie: undefined }, login };
}
