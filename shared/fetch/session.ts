import type { Platform } from "../ports/platform.ts";
import { encode, readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { DAY } from "../text/duration.ts";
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

/** It lies among its owner's cookies, so it is in no backup, and is swept and deleted with them. */
const keyOf = (owner: string): Key => ({ pk: COOKIES, sk: `${owner} (session)` });

/** `edition` names the steps that it was made by. A session of any others is none. */
export async function readSession({ table }: Platform, owner: string, edition: string): Promise<Session | undefined> {
  const record = await readRecord<{ session: Session; edition: string }>(table, keyOf(owner));
  return record?.edition === edition ? record.session : undefined;
}

export async function writeSession(
  { table, now }: Platform,
  owner: string,
  edition: string,
  session: Session | undefined,
): Promise<void> {
  const record = { session, edition, expiresAt: now() + KEPT_MS };
  if (session && encode(record).length <= MAX_BYTES) await writeRecord(table, keyOf(owner), record);
  else await table.delete([keyOf(owner)]);
}
