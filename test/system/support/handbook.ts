import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { type Pages, reply, serveSite } from "../../support/site.ts";
import { temporaryFolder } from "../../support/vortal.ts";

export const ROUTES = 200;

/** A word that one berth's page has and no other, such as "cargobbd". */
export const wordOf = (berth: number) => `cargo${[...String(berth)].map((digit) => "bcdfghjklm"[digit]).join("")}`;

/**
 * A single-page app as Vite builds it, with a router, a chunk and a style sheet that load late, and an API. Every route
 * is served the same empty page, and only the app's own links lead from one to the next.
 */
export async function serveHandbook() {
  const outDir = temporaryFolder();
  await build({ root: join(import.meta.dirname, "handbook"), configFile: false, logLevel: "error", build: { outDir } });
  const file = (path: string, type: string) =>
    reply(200, { "content-type": type, "cache-control": "no-cache", etag: '"1"' }, readFileSync(join(outDir, path)));
  const pages: Pages = { "*": file("index.html", "text/html") };
  for (const name of readdirSync(join(outDir, "assets")))
    pages[`/assets/${name}`] = file(`assets/${name}`, name.endsWith(".css") ? "text/css" : "text/javascript");
  for (let id = 1; id < ROUTES; id++) {
    const next = [-2, -1, 0, 1].map((step) => 4 * id + step).filter((each) => each < ROUTES);
    const text = `Ships with ${wordOf(id)} on board moor here, and the pilot meets them at the outer buoy an hour before high water.`;
    const berth = JSON.stringify({ title: `Berth ${id}`, text, next });
    pages[`/api/berths/${id}`] = reply(200, { "content-type": "application/json" }, berth);
  }
  return serveSite(pages);
}
