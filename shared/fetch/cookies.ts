import type { Cookie, CookieJar } from "tough-cookie";
import type { Platform } from "../ports/platform.ts";
import { deleteRange, entryOf, newId, readRecord, startingWith } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { DAY, SECOND } from "../text/duration.ts";

/** No backup section reads this partition. */
export const COOKIES = "cookies";

/** The least that RFC 6265 asks a client to keep. They also keep a site's record within one item. */
const MAX_COOKIE_BYTES = 4096;
const MAX_COOKIES = 50;
/** After this long with no change, a site's cookies are swept. */
const KEPT_MS = 30 * DAY;

/** A Set-Cookie line, and an address that may set it. */
export type CookieEntry = [url: string, line: string];

interface SiteRecord {
  cookies: object[];
  expiresAt: number;
}

let loading: Promise<typeof import("tough-cookie")> | undefined;
/** Many crawls never meet a cookie, and the list of public suffixes is large. */
const library = (): NonNullable<typeof loading> => (loading ??= import("tough-cookie"));

/** The hosts of one registered domain may share cookies, so they share a jar. */
async function domainOf({ hostname }: URL): Promise<string> {
  return (await library()).getPublicSuffix(hostname, { allowSpecialUseDomain: true, ignoreError: true }) ?? hostname;
}

const stateOf = (cookie: Cookie): string => `${cookie.key}=${cookie.value} ${cookie.expiryTime()}`;

/** The cookies of one topic, watch or job. With an owner, such as `topic/ID`, `save` keeps them for its next turn. */
export class Cookies {
  /** The same for every jar of one owner, and for no other jar. */
  readonly id: string;
  readonly #home: { platform: Platform; owner: string } | undefined;
  readonly #jars = new Map<string, Promise<CookieJar>>();
  readonly #changed = new Set<string>();
  #hasStored: Promise<boolean> | undefined;

  constructor(platform?: Platform, owner?: string) {
    this.id = owner ?? newId();
    this.#home = platform && owner ? { platform, owner } : undefined;
  }

  /** A jar with no owner that holds what `entries` gave. */
  static async of(entries: CookieEntry[]): Promise<Cookies> {
    const cookies = new Cookies();
    for (const [url, line] of entries) await cookies.receive(new URL(url), [line]);
    return cookies;
  }

  /** Every cookie of the sites that have been asked. */
  async entries(): Promise<CookieEntry[]> {
    const all = await Promise.all([...this.#jars.values()].map(async (jar) => (await jar).store.getAllCookies()));
    const hostOf = ({ domain }: Cookie): string => (domain!.includes(":") ? `[${domain}]` : domain!);
    return all.flat().map((cookie) => [`https://${hostOf(cookie)}/`, String(cookie)]);
  }

  /** True until a site has set one. */
  async isEmpty(): Promise<boolean> {
    this.#hasStored ??= this.#home?.platform.table
      .query(COOKIES, { ...startingWith(`${this.#home.owner} `), limit: 1 })
      .then(({ items }) => items.length > 0);
    return !(await this.#hasStored) && this.#jars.size === 0;
  }

  /** The Cookie header for a request. Those of the user's own, `given`, stand until the site replaces them. */
  async headerFor(url: URL, given?: string): Promise<string | undefined> {
    const cookies = await this.#cookiesFor(url);
    if (cookies.length === 0) return given;
    const names = new Set(cookies.map(({ key }) => key));
    const standing = given?.split(/;\s*/).filter((pair) => pair && !names.has(pair.split("=", 1)[0]!)) ?? [];
    return [...standing, ...cookies.map((cookie) => cookie.cookieString())].join("; ");
  }

  /** A request's cookies as Set-Cookie lines, for another jar to `receive`. */
  async linesFor(url: URL): Promise<string[]> {
    return (await this.#cookiesFor(url)).map(String);
  }

  /** Takes in the Set-Cookie lines of an answer. Like a browser, it passes over any that it may not keep. */
  async receive(url: URL, lines: string[]): Promise<void> {
    const { Cookie } = await library();
    const domain = await domainOf(url);
    const jar = await this.#jarOf(domain);
    const before = (await jar.store.getAllCookies()).map(stateOf).join();
    for (const line of lines) {
      const cookie = line.length <= MAX_COOKIE_BYTES && Cookie.parse(line, { loose: true });
      if (!cookie) continue;
      // The library would count Max-Age from each use.
      if (typeof cookie.maxAge === "number") {
        cookie.expires = new Date(Date.now() + Math.min(cookie.maxAge * SECOND, KEPT_MS));
        cookie.maxAge = null;
      }
      await jar.setCookie(cookie, url, { ignoreError: true });
    }
    const all = await jar.store.getAllCookies();
    for (const { domain, path, key } of all.slice(0, -MAX_COOKIES)) await jar.store.removeCookie(domain, path, key);
    if (all.map(stateOf).join() !== before) this.#changed.add(domain);
  }

  async save(): Promise<void> {
    if (!this.#home || this.#changed.size === 0) return;
    const { table, now } = this.#home.platform;
    const entries = [...this.#changed].map(async (domain) => {
      const { cookies } = await (await this.#jarOf(domain)).serialize();
      return entryOf(this.#keyOf(domain), { cookies, expiresAt: now() + KEPT_MS } satisfies SiteRecord);
    });
    this.#changed.clear();
    await table.put(await Promise.all(entries));
  }

  async #cookiesFor(url: URL): Promise<Cookie[]> {
    return (await this.isEmpty()) ? [] : (await this.#jarOf(await domainOf(url))).getCookies(url, { sort: true });
  }

  #keyOf(domain: string): Key {
    return { pk: COOKIES, sk: `${this.#home!.owner} ${domain}` };
  }

  #jarOf(domain: string): Promise<CookieJar> {
    if (!this.#jars.has(domain)) this.#jars.set(domain, this.#load(domain));
    return this.#jars.get(domain)!;
  }

  async #load(domain: string): Promise<CookieJar> {
    const record = this.#home && (await readRecord<SiteRecord>(this.#home.platform.table, this.#keyOf(domain)));
    const settings = { rejectPublicSuffixes: true, enableLooseMode: true, allowSpecialUseDomain: true };
    return (await library()).CookieJar.deserialize({ ...settings, cookies: record?.cookies ?? [] });
  }
}

export const deleteCookies = ({ table }: Platform, owner: string): Promise<void> =>
  deleteRange(table, COOKIES, startingWith(`${owner} `));
