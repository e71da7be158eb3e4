import { formatOf } from "../page/formats/formats.ts";
import type { Logins } from "./login.ts";
import type { SignIn, Storage } from "./session.ts";
import type { Response } from "./transport.ts";

export interface FetchedPage {
  kind: "page";
  /** Where the redirects ended. It never holds a password. */
  url: string;
  redirected: boolean;
  type: string;
  headers: Response["headers"];
  body: Buffer;
  /** When it arrived. */
  at: number;
  /** Set if it was rendered: how much text its scripts added. */
  scriptsAdded?: "none" | "some" | "much";
  /** A JPEG of a rendered page, if one was asked for. */
  screenshot?: Buffer;
  /** What its steps leave for a session. It goes no further than `fetchBySteps`. */
  performed?: { signIn?: SignIn; storage: Storage };
  /** Its steps did not sign in, since an earlier fetch had. The site may have ended that session without a word. */
  isOfOldSession?: true;
}

export interface Failure {
  /** `blocked`: the site turned Vortal away. `missing`: the page is gone. `failing`: all else. */
  kind: "blocked" | "missing" | "failing";
  reason: string;
  response?: Response;
  /** Set for a fault that may pass: the earliest time to ask again. */
  retryAt?: number;
}

/** Every way in which a fetch can end. Only `page` may replace what was read at the address before. */
export type Fetched =
  | FetchedPage
  | Failure
  | { kind: "unchanged" }
  /** Nothing was asked, because the host's next turn is too far off. */
  | { kind: "later"; after: number; reason: string }
  /** One of Vortal's own rules stood in the way. */
  | { kind: "refused"; by: "robots" | "network-guard" | "size-limit" | "content-type"; reason: string };

/**
 * How one request ends. A redirect that `repeats` asks for the same method and body again. `logins` holds the password
 * that its address came with, if any.
 */
export type Hop = Fetched | { kind: "redirect"; to: URL; permanent: boolean; repeats: boolean; logins: Logins };

/** What to tell the user of a fetch that gave no page. */
export function failureOf(fetched: Exclude<Fetched, FetchedPage>): Pick<Failure, "kind" | "reason"> {
  if (fetched.kind === "unchanged") return { kind: "failing", reason: "HTTP 304" };
  if (fetched.kind === "later") return { kind: "blocked", reason: "the host may not be asked again yet" };
  const { kind, reason } = fetched;
  return { kind: kind !== "refused" ? kind : fetched.by === "robots" ? "blocked" : "failing", reason };
}

export const isHtml = (page: FetchedPage): boolean => formatOf(page) === "html";

/** Whether asking again later may give another outcome. */
export const isPassing = (hop: Hop): hop is Failure & { retryAt: number } => "retryAt" in hop;

/** For a page whose scripts write it: that the server's file has not changed says nothing of what it shows. */
export const withoutValidators = ({ etag, "last-modified": _, ...rest }: Response["headers"]): Response["headers"] =>
  rest;
