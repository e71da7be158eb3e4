import { type Context, type Handler, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Role } from "../access/tokens.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal, type RefusalKind, reasonOf } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import { authorise, shareWithOtherSites, type Trust } from "./authorise.ts";
import { RateLimit } from "./rate-limit.ts";
import type { Route } from "./route.ts";
import { allRoutes, ROUTE_GROUPS } from "./routes.ts";
import type { ErrorReply } from "./types.ts";
import { serveWebApp } from "./web-app.ts";

/** What fits in a Lambda request once it is base64. */
export const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

const STATUS: Record<RefusalKind, ContentfulStatusCode> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "too-fast": 429,
};

export interface AppOptions extends Trust {
  /** The folder of the built web app. */
  webRoot?: string;
  /** Names who is asking, for the limit on requests without a token. No name means no limit. */
  visitorOf?(context: Context): string | undefined;
  /** Where users reach the deployment, if not at the root of the request's own origin. */
  baseUrl?(request: Request): string;
}

async function bodyOf(context: Context): Promise<unknown> {
  const text = await context.req.text();
  try {
    return text ? JSON.parse(text) : {};
  } catch (error) {
    throw new Refusal(`The request's body is not JSON: ${reasonOf(error)}`);
  }
}

const limitBody = bodyLimit({
  maxSize: MAX_REQUEST_BYTES,
  onError() {
    throw new Refusal("A request may hold 4 MB. Send it in smaller parts.", "too-large");
  },
});

const JSON_HEADERS = {
  "content-type": "application/json",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};
// The Node server writes the length into the headers that it is given, so each reply needs its own.
const json = (value: unknown, status = 200): Response =>
  new Response(JSON.stringify(value), { status, headers: { ...JSON_HEADERS } });

const replyTo = ({ message, faults }: Refusal): ErrorReply => ({
  error: message,
  ...(faults.length > 0 && { faults }),
});

const describingRoutes: Record<string, Route> = {
  "GET /api/openapi.json": {
    summary: "This description",
    handle: async ({ baseUrl }) =>
      (await import("./openapi.ts")).describeApi({ ...(await allRoutes()), ...describingRoutes }, baseUrl),
  },
};

function baseUrlOf(options: AppOptions, { req }: Context): string {
  if (options.baseUrl) return options.baseUrl(req.raw);
  const root = new URL("/", req.url);
  // Behind a proxy that ends TLS, the request itself is plain.
  if (req.header("x-forwarded-proto") === "https") root.protocol = "https:";
  return root.href;
}

/** Gives the caller's role, or refuses them. */
type Admit = (access: Route["access"], context: Context) => Promise<Role | undefined>;

function admitter(platform: Platform, options: AppOptions): Admit {
  const rateLimit = new RateLimit();
  return async (access, context) => {
    let role: Role | undefined;
    try {
      role = await authorise(platform, options, access, context);
      return role;
    } finally {
      const visitor = role ? undefined : options.visitorOf?.(context);
      if (visitor) rateLimit.spend(visitor, platform.now());
    }
  };
}

function handlerOf(platform: Platform, options: AppOptions, admit: Admit, method: string, route: Route): Handler {
  const access = route.access ?? (method === "GET" ? "read" : "admin");
  return async (context) => {
    const role = await admit(access, context);
    const reply = await route.handle({
      platform,
      role,
      param: (name) => context.req.param(name)!,
      header: (name) => context.req.header(name),
      query: route.query && parseInput(route.query, context.req.query()),
      body: route.body && parseInput(route.body, await bodyOf(context)),
      get baseUrl() {
        return baseUrlOf(options, context);
      },
    });
    if (!(reply instanceof Response)) return json(reply ?? {});
    // This also gives the reply headers of its own, should the route have passed a shared object.
    reply.headers.set("x-content-type-options", "nosniff");
    return reply;
  };
}

export function createApp(platform: Platform, options: AppOptions = {}): Hono {
  const admit = admitter(platform, options);

  /** A router for `routes`, which hands what it does not know to the groups from `next` on. */
  function routerOf(routes: Record<string, Route>, next: number): Hono {
    const router = new Hono();
    for (const [operation, route] of Object.entries(routes)) {
      const [method, path] = operation.split(" ") as [string, string];
      const pattern = path.replace(/\{(\w+)\}/g, ":$1");
      if (route.access === "public-topic") router.on(method, pattern, shareWithOtherSites(platform));
      if (route.body) router.on(method, pattern, limitBody);
      router.on(method, pattern, handlerOf(platform, options, admit, method, route));
    }
    let following: Hono | undefined;
    router.notFound(async ({ req, env }) => {
      const load = req.path.startsWith("/api/") ? ROUTE_GROUPS[next] : undefined;
      if (!load) return json({ error: `There is no ${req.method} ${req.path}. See /api/openapi.json.` }, 404);
      following ??= routerOf(await load(), next + 1);
      return following.fetch(req.raw, env);
    });
    return router.onError((error, { req }) => {
      if (error instanceof Refusal) return json(replyTo(error), STATUS[error.kind]);
      platform.log("error", `${req.method} ${req.path} failed: ${reasonOf(error)}`, { stack: error.stack });
      return json(
        { error: options.everyoneIsAdmin ? reasonOf(error) : "The server failed. Its log has the cause." },
        500,
      );
    });
  }

  const app = routerOf(describingRoutes, 0);
  app.get("/health", () => json({ status: "ok" }));
  app.all("/mcp", limitBody, async (context) => {
    const role = await admit("public-topics", context);
    // This is how the protocol says that there is no stream to listen to and no session to end.
    if (context.req.method !== "POST") return context.json({ error: "/mcp takes only POST." }, 405, { allow: "POST" });
    return (await import("./mcp/http.ts")).answerMcp(app, context, role, baseUrlOf(options, context));
  });
  if (options.webRoot) serveWebApp(app, options.webRoot);
  return app;
}
