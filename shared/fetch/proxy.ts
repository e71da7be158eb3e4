import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { withoutLogin } from "./login.ts";

/** People leave the scheme out, as in `proxy.example.org:3128`. */
export const withScheme = (text: string): string => (/^\w+:\/\//.test(text) ? text : `http://${text}`);

export const isProxyAddress = (text: string): boolean =>
  /^https?:\/\/[^\s/?#\\]+\/?$/i.test(text) && URL.canParse(text);

/** It never repeats what was given, which may hold a password. */
export const PROXY_FORM =
  "must be an HTTP proxy such as http://user:password@host:3128, with any / ? # in the password as %2F %3F %23";

export const PROXY_WANTS_LOGIN = "the proxy refused the login (HTTP 407); give it as http://user:password@host:port";

export const proxySchema = z
  .string()
  .trim()
  .max(1000)
  .overwrite(withScheme)
  .refine(isProxyAddress, PROXY_FORM)
  .optional()
  .describe("An HTTP proxy for its requests. A password in it is kept as a secret.");

const secretOf = (owner: string): string => `proxy/${owner}`;

/** As it may be stored and shown. */
export const shownProxy = (proxy: string | undefined): string | undefined => proxy && withoutLogin(proxy);

/** The proxy with the password that it was given with, or else the one that the owner keeps for it. */
export async function withProxyLogin(
  { secrets }: Platform,
  owner: string | undefined,
  proxy: string | undefined,
): Promise<string | undefined> {
  if (!proxy || !owner || proxy !== withoutLogin(proxy)) return proxy;
  const kept = await secrets.get(secretOf(owner));
  return kept && new URL(kept).origin === new URL(proxy).origin ? kept : proxy;
}

/** A password stays while the proxy does, so that saving what was shown loses nothing. */
export async function keepProxyLogin(
  platform: Platform,
  owner: string,
  given: string | undefined,
  before?: string,
): Promise<void> {
  if (given && given !== withoutLogin(given)) await platform.secrets.set(secretOf(owner), given);
  else if (before && new URL(before).origin !== (given && new URL(given).origin))
    await deleteProxyLogin(platform, owner);
}

export const deleteProxyLogin = ({ secrets }: Platform, owner: string): Promise<void> =>
  secrets.delete(secretOf(owner));
