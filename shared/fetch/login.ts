import type { Platform } from "../ports/platform.ts";
import { newId, writeRecord } from "../ports/records.ts";
import { DAY } from "../text/duration.ts";
import { Refusal } from "../text/refusal.ts";

/** The headers that sign in to a site, by their names in lower case. */
export type Login = Record<string, string>;
/** By origin. A request carries its own origin's login and no other. */
export type Logins = Record<string, Login>;

/** What one secret holds on every deployment. */
const MAX_BYTES = 4000;

function parseWithLogin(address: string): URL | undefined {
  const url = address.includes("@") ? URL.parse(address) : null;
  return url && (url.username || url.password) ? url : undefined;
}

/** The address as it may be stored and shown. One that holds no user or password is left as it is spelled. */
export function withoutLogin(address: string): string {
  const url = parseWithLogin(address);
  return url ? Object.assign(url, { username: "", password: "" }).href : address;
}

/** A copy of a record with no password in any of its addresses, whether they stand alone or in a sentence. */
export function withoutLoginsIn<T>(record: T): T {
  const clean = (text: string): string => withoutLogin(text.replace(/(https?:\/\/)[^\s/?#]*@/gi, "$1"));
  return JSON.parse(JSON.stringify(record), (_, value) => (typeof value === "string" ? clean(value) : value));
}

/** The logins that are written into addresses, as in `https://user:password@host/`. */
export function loginsIn(addresses: string[]): Logins {
  const logins: Logins = {};
  for (const url of addresses.map(parseWithLogin)) {
    if (!url) continue;
    const pair = `${url.username}:${url.password}`.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    logins[url.origin] = { authorization: `Basic ${btoa(pair)}` };
  }
  return logins;
}

/** A login for http also serves its host's https, where such a site redirects. The reverse would expose it. */
export const loginFor = (logins: Logins, url: URL): Login | undefined =>
  logins[url.origin] ?? logins[`http://${url.host}`];

const serialise = (logins: Logins): string =>
  JSON.stringify(Object.entries(logins).map(([origin, login]) => ({ origin, login })));

export const fitsSecret = (logins: Logins): boolean => Buffer.byteLength(serialise(logins)) <= MAX_BYTES;

export function requireFit(logins: Logins): void {
  if (fitsSecret(logins)) return;
  throw new Refusal(
    "Passwords, headers and cookies may take 4 KB in all, which is about 30 sites' passwords.",
    "too-large",
  );
}

/** `owner` names the topic, watch or job that they belong to, such as `topic/ID`. */
export async function readLogins({ secrets }: Platform, owner: string): Promise<Logins> {
  // Format 1 kept a watch's one entry without a list around it.
  const entries = [JSON.parse((await secrets.get(owner)) ?? "[]")].flat() as { origin: string; login: Login }[];
  return Object.fromEntries(entries.map(({ origin, login }) => [origin, login]));
}

export const deleteLogins = ({ secrets }: Platform, owner: string): Promise<void> => secrets.delete(owner);

export async function writeLogins(platform: Platform, owner: string, logins: Logins): Promise<void> {
  requireFit(logins);
  await (Object.keys(logins).length > 0
    ? platform.secrets.set(owner, serialise(logins))
    : deleteLogins(platform, owner));
}

/**
 * Moves the passwords of an owner's addresses to Secrets, and gives the addresses without them. A login that was kept
 * before stays while one of the addresses has its origin, so that saving what was shown loses nothing.
 */
export async function keepLogins(platform: Platform, owner: string, addresses: string[]): Promise<string[]> {
  const before = await readLogins(platform, owner);
  const origins = new Set(addresses.map((address) => URL.parse(address)?.origin));
  const kept = Object.entries(before).filter(([origin]) => origins.has(origin));
  const logins = { ...Object.fromEntries(kept), ...loginsIn(addresses) };
  if (serialise(logins) !== serialise(before)) await writeLogins(platform, owner, logins);
  return addresses.map(withoutLogin);
}

/** Lists the owners that `keepForJob` made, for the sweep. */
export const JOB_LOGINS = "job-logins";

/** Keeps logins for as long as a job lasts, and gives the owner that the job's input names in their place. */
export async function keepForJob(platform: Platform, logins: Logins): Promise<string> {
  const owner = `job/${newId()}`;
  await writeRecord(platform.table, { pk: JOB_LOGINS, sk: owner }, { expiresAt: platform.now() + DAY });
  await writeLogins(platform, owner, logins);
  return owner;
}
