import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { missingFiles, modelSourceOf } from "../../shared/adapters/model/files.ts";
import { crawl } from "../commands/crawl.ts";
import { describeResults } from "../commands/search.ts";
import { type Context, closeOnSignal } from "../context.ts";
import { localClient, openRuntime } from "../local.ts";
import type { CommonOptions } from "../options.ts";
import { Output } from "../output.ts";
import { startServer } from "../server.ts";
import { watchPastDays } from "./history.ts";
import { Opened } from "./opened.ts";
import { serveSampleSite } from "./site.ts";

export interface DemoOptions {
  port: number;
  serve?: boolean;
}

const TOPIC = {
  name: "shipping",
  title: "Merchant shipping",
  description: "Tankers, dry bulk and containers: the ships, and what it costs to hire them.",
  public: true,
  defining: ["VLCC", "deadweight"],
  positive: ["shipping", "freight", "tanker", "cargo", "vessel"],
  negative: ["FedEx", "postage", "packing"],
  senses: {
    shipping: "shipping%1:04:00::",
    tanker: "tanker%1:06:00::",
    vessel: "vessel%1:06:00::",
    packing: "literal",
  },
};
/** Made from one sentence, with no terms. */
const DESCRIBED = { name: "galley", title: "The galley", description: "Recipes for soup, bread and jam" };
const QUERY = "tanker rates";

async function crawlAndSearch(context: Context, seed: string): Promise<void> {
  const { api, out } = context;
  out.note(`Crawling a sample site on this machine for the topic "${TOPIC.name}".\n`);
  await crawl(context, { ...TOPIC, seeds: [seed] });
  out.note(`\nvortal search ${TOPIC.name} "${QUERY}" --limit 3\n`);
  const search = { params: { topic: TOPIC.name }, query: { q: QUERY, limit: 3 } };
  out.result(await api.call("GET /api/topics/{topic}/search", search), describeResults);
}

/** What only the web app shows. It is still being crawled when the app opens. */
async function addSecondTopic({ api }: Context, site: string): Promise<void> {
  await api.call("POST /api/topics/{topic}/saved-searches", {
    params: { topic: TOPIC.name },
    body: { q: "VLCC rates" },
  });
  await api.call("POST /api/topics", {
    body: { ...DESCRIBED, seeds: [`${site}soup.html`], crawl: { scope: "seed-hosts" } },
  });
  await api.call("POST /api/topics/{topic}/crawl", { params: { topic: DESCRIBED.name } });
}

/** The demo needs no network, so it downloads no model. */
function modelAtHand(given: string | undefined): string {
  const folder = modelSourceOf(given || undefined)?.folder;
  return folder && missingFiles(folder).length === 0 ? folder : "none";
}

async function temporaryFolder(): Promise<{ data: string; close(): Promise<void> }> {
  const data = await mkdtemp(join(tmpdir(), "vortal-demo-"));
  return { data, close: () => rm(data, { recursive: true }) };
}

/** The main job on a sample site, in a store of its own that is deleted afterwards. */
export async function runDemo({
  json,
  model,
  port,
  serve = process.stdout.isTTY,
}: CommonOptions & DemoOptions): Promise<void> {
  const out = new Output(json ?? false);
  const opened = new Opened();
  closeOnSignal(() => opened.close(), 0);
  try {
    const { data } = await opened.add(temporaryFolder);
    const options = { data, allowNetwork: ["127.0.0.1/32"], delay: 0, model: modelAtHand(model) };
    const site = await opened.add(serveSampleSite);
    if (serve) {
      // On a runtime that keeps no schedule, or each day's jump would set off all that had fallen due.
      const past = await opened.add(() => openRuntime(options, out));
      await watchPastDays(localClient(past), past.platform, site);
      await opened.closeLast();
    }
    const server = await opened.add(() => startServer({ ...options, host: "127.0.0.1", port, role: "all" }, out));
    const api = localClient(server.runtime);
    await crawlAndSearch({ api, out, options }, site.url);
    if (!serve) return await opened.close();
    await addSecondTopic({ api, out, options }, site.url);
    const { url, signInUrl } = server;
    site.app = url;
    out.result(
      { url, signInUrl, site: site.url },
      () =>
        `\nThe web app has two topics, five watches and a price watch, with ten days of history. Open\n${signInUrl}\n\n` +
        `The topic's search box, on another site: ${site.url}search.html\nFor assistants: ${url}mcp`,
    );
    out.note("Press Ctrl-C to stop. Nothing is kept.");
  } catch (error) {
    // What fails because the user has stopped the demo is no fault.
    if (opened.isClosing) return;
    await opened.close();
    throw error;
  }
}
