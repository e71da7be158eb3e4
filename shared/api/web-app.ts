import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Context, Hono } from "hono";
import { getMimeType } from "hono/utils/mime";

const APP_POLICY = [
  "default-src 'none'",
  ...["script", "style", "font", "img", "connect", "frame"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** For the frame that shows fetched pages: their own styles, and no script, request or form. */
const FRAME_POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
  "sandbox allow-same-origin",
].join("; ");

/** Any site may load it, also one that is isolated from other origins. A new release reaches them within the hour. */
const WIDGET_HEADERS = {
  "access-control-allow-origin": "*",
  "cross-origin-resource-policy": "cross-origin",
  "cache-control": "public, max-age=3600",
};

/** The build leaves these beside each script and style sheet. Best first. */
const ENCODINGS = [
  { name: "br", suffix: ".br" },
  { name: "gzip", suffix: ".gz" },
];

function encodingFor(path: string, accepted = ""): (typeof ENCODINGS)[number] | undefined {
  if (!/\.(js|css)$/.test(path)) return undefined;
  return ENCODINGS.find(({ name }) => new RegExp(`\\b${name}\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))`).test(accepted));
}

/** Serves the built web app. Its files hold no data, so they need no token. */
export function serveWebApp(app: Hono, root: string): void {
  async function send(context: Context, path: string, headers: Record<string, string>): Promise<Response> {
    const encoding = encodingFor(path, context.req.header("accept-encoding"));
    const file = await readFile(join(root, path + (encoding?.suffix ?? ""))).catch(() => undefined);
    if (!file) return context.notFound();
    return new Response(file, {
      headers: {
        "content-type": getMimeType(path) ?? "application/octet-stream",
        ...(encoding && { "content-encoding": encoding.name }),
        "content-security-policy": APP_POLICY,
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
        "cache-control": "no-cache",
        vary: "accept-encoding",
        ...headers,
      },
    });
  }
  app.get("/", (context) => send(context, "index.html", { "cross-origin-opener-policy": "same-origin" }));
  app.get("/frame.html", (context) => send(context, "frame.html", { "content-security-policy": FRAME_POLICY }));
  app.get("/widget.js", (context) => send(context, "widget.js", WIDGET_HEADERS));
  // An asset's name holds the hash of its content.
  app.get("/assets/:file{[\\w.-]+\\.\\w+}", (context) =>
    send(context, `assets/${context.req.param("file")}`, { "cache-control": "public, max-age=31536000, immutable" }),
  );
}
