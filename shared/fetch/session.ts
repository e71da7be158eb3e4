import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { encode, readRecord, writeRecord } from "../ports/records.ts";
import { DAY, MINUTE } from "../text/duration.ts";
import type { BrowserStep } from "./browser-steps.ts";
import { COOKIES, type CookieEntry } from "./cookies.ts";

/** What a site's scripts have kept in the browser. */
export interface Storage {
  origin: string;
  local: Record<string, string>;
  session: Record<string, string>;
}

/** How the steps signed in. Numbers are those of steps, from 0. */
export interface SignIn {
  /** Those that fill the form, with the password's last. */
  form: number[];
  /** Where the page stood before the first step. */
  openedAt: string;
  /** The step after which the form was gone, and the address then. */
  at: number;
  url: string;
  /** The site answered the form with another document. */
  isNewPage: boolean;
  /** It set a cookie or stored something. */
  hasNewData: boolean;
  /** A later step found its element. */
  isProven: boolean;
}

/** All that it takes to go on without signing in again: open `url`, and run the steps from `from`. */
export interface Session {
  url: string;
  from: number;
  form: number[];
  cookies: CookieEntry[];
  storage?: Storage;
}

/** The steps of one visit. With `resumed`, those that sign in are left out. */
export interface Script {
  /** The address whose steps they are. */
  url: string;
  steps: BrowserStep[];
  resumed?: Pick<Session, "form" | "from" | "storage">;
}

const MAX_BYTES = 256 * 1024;
const KEPT_MS = 30 * DAY;

/** Long enough to build a watch with one sign-in. */
const DRAFT_MS = 10 * MINUTE;

export interface SessionStore {
  read(): Promise<Session | undefined>;
  write(session: Session | undefined): Promise<void>;
}

/**
 * It lies among its owner's cookies, so it is in no backup, and is swept and deleted with them. `edition` names the
 * steps that made it, and a session of any others is none.
 */
export function storedSession({ table, now }: Platform, owner: string, edition: string): SessionStore {
  const key = { pk: COOKIES, sk: `${owner} (session)` };
  return {
    async read() {
      const record = await readRecord<{ session: Session; edition: string }>(table, key);
      return record?.edition === edition ? record.session : undefined;
    },
    async write(session) {
      const record = { session, edition, expiresAt: now() + KEPT_MS };
      await (session && encode(record).length <= MAX_BYTES ? writeRecord(table, key, record) : table.delete([key]));
    },
  };
}

const draftsOf = perPlatform(() => new LRUCache<string, Session>({ max: 16, ttl: DRAFT_MS }));

/** For a draft, which is tried at every edit. `request` holds all of its secrets, so only their owner can name it. */
export const draftSession = (platform: Platform, request: string): SessionStore => ({
  read: async () => draftsOf(platform).get(request),
  write: async (session) => void draftsOf(platform).set(request, session),
});
