import type { Context, MiddlewareHandler } from "hono";
import { hashToken, identify, type Role } from "../access/tokens.ts";
import type { Platform } from "../ports/platform.ts";
import { orLastKnown } from "../search/last-known.ts";
import { recallTopic, recallTopics } from "../search/open.ts";
import { Refusal } from "../text/refusal.ts";
import type { Route } from "./route.ts";

export interface Trust {
  /** For a command that has the store's files open, and so needs no token. */
  everyoneIsAdmin?: boolean;
  /** An admin token that the operator gave the process itself. */
  adminToken?: string;
}

async function roleOf(
  platform: Platform,
  trust: Trust,
  token: string | undefined,
  isSearch: boolean,
): Promise<Role | undefined> {
  if (!token) return undefined;
  if (trust.adminToken && hashToken(token) === hashToken(trust.adminToken)) return "admin";
  const look = (): ReturnType<typeof identify> => identify(platform, token);
  // Only a search goes on while the store is down, so only a search may rely on a token that was good before.
  return (await (isSearch ? orLastKnown(platform, `token ${hashToken(token)}`, look) : look()))?.role;
}

/**
 * Lets any site read what a visitor to a public topic is told, refusals included. A private topic gets the same reply as
 * a missing one. No preflight is answered, so a browser sends no token from another origin.
 */
export function shareWithOtherSites(platform: Platform): MiddlewareHandler {
  return async (context, next) => {
    const topic = context.req.param("topic")!;
    await next();
    if (!context.req.header("origin") || context.req.header("authorization")) return;
    if ((await recallTopic(platform, topic))?.public) context.res.headers.set("access-control-allow-origin", "*");
  };
}

/** Tokens travel in a header, never a cookie, so another site cannot act through a signed-in browser. */
export async function authorise(
  platform: Platform,
  trust: Trust,
  access: Route["access"],
  { req }: Context,
): Promise<Role | undefined> {
  if (trust.everyoneIsAdmin) return "admin";
  const token = /^Bearer +(\S+)/i.exec(req.header("authorization") ?? "")?.[1];
  const isSearch = access === "public-topic" || access === "public-topics";
  // Read together, which saves a cold search one round trip.
  const [role, topic] = await Promise.all([
    roleOf(platform, trust, token, isSearch),
    access === "public-topic" ? recallTopic(platform, req.param("topic")!) : undefined,
  ]);
  if (role === "admin" || (role && access !== "admin")) return role;
  if (role) throw new Refusal("This token is read-only. Use an admin token.", "forbidden");
  if (topic?.public || access === "own-key") return undefined;
  // A bad token is refused, since its holder would take the public topics' results for all.
  if (access === "public-topics" && !token && (await recallTopics(platform)).some((each) => each.public))
    return undefined;
  const cause = token ? "The token is unknown or was revoked." : "This needs a token.";
  throw new Refusal(`${cause} Send one as "Authorization: Bearer ..." or with --token.`, "unauthorized").at(
    "token",
    cause,
  );
}
