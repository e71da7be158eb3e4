import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { crawl } from "../commands/crawl.ts";
import type { DemoOptions } from "../commands/demo.ts";
import { describeResults } from "../commands/search.ts";
import { closeOnSignal } from "../context.ts";
import { localClient, shipped } from "../local.ts";
import type { CommonOptions } from "../options.ts";
import { Output } from "../output.ts";
import { listen, startServer } from "../server.ts";

const QUERY = "tanker rates";

/** The main job on a sample site, in a store of its own that is deleted afterwards. */
export async function runDemo({
  json,
  port,
  serve = process.stdout.isTTY,
}: CommonOptions & DemoOptions): Promise<void> {
  const out = new Output(json ?? false);
  const site = createServer(async (request, response) => {
    const page = await readFile(shipped(`demo-site/${basename(request.url!) || "index.html"}`)).catch(() => undefined);
    response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page);
  });
  const siteUrl = await listen(site, "127.0.0.1", 0);
  const options = { data: await mkdtemp(join(tmpdir(), "vortal-demo-")), allowNetwork: ["127.0.0.1/32"], delay: 0 };
  const server = await startServer({ ...options, host: "127.0.0.1", port, role: "all" }, out);
  const close = async (): Promise<void> => {
    site.close().closeAllConnections();
    await server.close();
    await rm(options.data, { recursive: true });
  };
  closeOnSignal(close, 0);
  const api = localClient(server.runtime);
  const topic = { name: "shipping", defining: ["VLCC"], positive: ["shipping", "freight", "tanker"], seeds: [siteUrl] };
  await crawl({ api, out, options }, topic);
  out.note(`\nvortal search shipping "${QUERY}"\n`);
  out.result(
    await api.call("GET /api/topics/{topic}/search", { params: { topic: "shipping" }, query: { q: QUERY } }),
    describeResults,
  );
  if (serve) out.note(`\nOpen ${server.signInUrl}\nPress Ctrl-C to stop.`);
  else await close();
}
