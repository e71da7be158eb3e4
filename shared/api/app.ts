import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Role } from "../access/tokens.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal, type RefusalKind, reasonOf } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import { authorise, type Trust } from "./authorise.ts";
import { describeApi } from "./openapi.ts";
import { RateLimit } from "./rate-limit.ts";
import type { Route } from "./route.ts";
import { routes } from "./routes.ts";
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

export function createApp(platform: Platform, options: AppOptions = {}): Hono {
  const app = new Hono();
  const rateLimit = new RateLimit();
  const described: Record<string, Route> = {
    ...routes,
    "GET /api/openapi.json": {
      summary: "This description",
      handle: async ({ baseUrl }) => describeApi(described, baseUrl),
    },
  };
  app.get("/health", () => json({ status: "ok" }));
  for (const [operation, route] of Object.entries(described)) {
    const [method, path] = operation.split(" ") as [string, string];
    const access = route.access ?? (method === "GET" ? "read" : "admin");
    const handle = async (context: Context): Promise<Response> => {
      let role: Role | undefined;
      try {
        role = await authorise(platform, options, access, context);
      } finally {
        const visitor = role ? undefined : options.visitorOf?.(context);
        if (visitor) rateLimit.spend(visitor, platform.now());
      }
      const reply = await route.handle({
        platform,
        role,
        param: (name) => context.req.param(name)!,
        query: route.query && parseInput(route.query, context.req.query()),
        body: route.body && parseInput(route.body, await bodyOf(context)),
        get baseUrl() {
          return options.baseUrl?.(context.req.raw) ?? new URL("/", context.req.url).href;
        },
      });
      return reply instanceof Response ? reply : json(reply ?? {});
    };
    const pattern = path.replace(/\{(\w+)\}/g, ":$1");
    if (route.body) app.on(method, pattern, limitBody, handle);
    else app.on(method, pattern, handle);
  }
  app.notFound(({ req }) => json({ error: `There is no ${req.method} ${req.path}. See /api/openapi.json.` }, 404));
  app.onError((error, { req }) => {
    if (error instanceof Refusal) return json({ error: error.message }, STATUS[error.kind]);
    platform.log("error", `${req.method} ${req.path} failed: ${reasonOf(error)}`, { stack: error.stack });
    return json(
      { error: options.everyoneIsAdmin ? reasonOf(error) : "The server failed. Its log has the cause." },
      500,
    );
  });
  if (options.webRoot) serveWebApp(app, options.webRoot);
  return app;
}
