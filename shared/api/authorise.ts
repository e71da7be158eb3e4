import type { Context } from "hono";
import { hashToken, identify, type Role } from "../access/tokens.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { findTopic } from "../topic/store.ts";
import type { Route } from "./route.ts";

export interface Trust {
  /** For a command that has the store's files open, and so needs no token. */
  everyoneIsAdmin?: boolean;
  /** An admin token that the operator gave the process itself. */
  adminToken?: string;
}

async function roleOf(platform: Platform, trust: Trust, token: string | undefined): Promise<Role | undefined> {
  if (trust.everyoneIsAdmin) return "admin";
  if (!token) return undefined;
  if (trust.adminToken && hashToken(token) === hashToken(trust.adminToken)) return "admin";
  return (await identify(platform, token))?.role;
}

/** Tokens travel in a header, never a cookie, so another site cannot act through a signed-in browser. */
export async function authorise(
  platform: Platform,
  trust: Trust,
  access: Route["access"],
  { req }: Context,
): Promise<Role | undefined> {
  const token = /^Bearer +(\S+)/i.exec(req.header("authorization") ?? "")?.[1];
  const role = await roleOf(platform, trust, token);
  if (role === "admin" || (role && access !== "admin")) return role;
  if (role) throw new Refusal("This token is read-only. Use an admin token.", "forbidden");
  if (access === "public-topic" && (await findTopic(platform, req.param("topic")!))?.public) return undefined;
  const cause = token ? "The token is unknown or was revoked." : "This needs a token.";
  throw new Refusal(`${cause} Send one as "Authorization: Bearer ..." or with --token.`, "unauthorized");
}
