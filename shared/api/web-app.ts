import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";

const POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/** Serves the built web app. Its files hold no data, so they need no token. */
export function serveWebApp(app: Hono, root: string): void {
  app.on("GET", ["/", "/assets/:file{[\\w-]+\\.\\w+}"], async (context) => {
    const path = context.req.path === "/" ? "index.html" : context.req.path;
    const file = await readFile(join(root, path)).catch(() => undefined);
    if (!file) return context.notFound();
    return new Response(file, { headers: { "content-type": getMimeType(path)!, "content-security-policy": POLICY } });
  });
}
