import type { Platform } from "../ports/platform.ts";
import { Cookies, deleteCookies } from "./cookies.ts";
import { deleteLogins, type Logins, readLogins } from "./login.ts";
import { deleteProxyLogin, withProxyLogin } from "./proxy.ts";

/** How sites see one topic, watch or job. It holds secrets, and is never stored, shown or lent to another. */
export interface Identity {
  logins?: Logins;
  /** Its address, with its password. It takes the place of the environment's. */
  proxy?: string;
  cookies?: Cookies;
}

export type OwnIdentity = Identity & { logins: Logins; cookies: Cookies };

export const identityIn = ({ logins, proxy, cookies }: Identity): Identity => ({ logins, proxy, cookies });

/** `proxy` is the owner's setting. The caller saves the cookies. */
export async function readIdentity(platform: Platform, owner: string, proxy: string | undefined): Promise<OwnIdentity> {
  return {
    logins: await readLogins(platform, owner),
    proxy: await withProxyLogin(platform, owner, proxy),
    cookies: new Cookies(platform, owner),
  };
}

export async function deleteIdentity(platform: Platform, owner: string): Promise<void> {
  await Promise.all([deleteLogins(platform, owner), deleteProxyLogin(platform, owner), deleteCookies(platform, owner)]);
}
