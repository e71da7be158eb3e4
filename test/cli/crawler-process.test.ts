import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Client } from "../../shared/api/node-client.ts";
import { startServe } from "../support/command.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, temporaryFolder } from "../support/vortal.ts";

const PAGES = 12;
const SOON = { timeout: 40_000 };

async function crawlingServer(delay: string) {
  const site = await serveSite({
    "*": (request, response) => {
      const page = Number(request.url!.slice(1));
      response.end(html(`Link ${page}`, `A chain, at link${page}.`, page + 1 < PAGES ? [`/${page + 1}`] : []));
    },
  });
  const server = await startServe(["--data", temporaryFolder(), "--allow-network", "127.0.0.0/8", "--delay", delay]);
  onTestFinished(() => server.stop());
  const authorization = `Bearer ${server.token}`;
  const api = new Client(
    (path, init) => fetch(new URL(path, server.url), { ...init, headers: { ...init.headers, authorization } }),
    25,
  );
  const crawled = crawlToEnd(api, { name: "chain", seeds: [`${site.url}/0`] });
  await expect.poll(() => site.paths().length, SOON).toBeGreaterThan(1);
  const crawlerId = Number(readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, "utf8"));
  expect(crawlerId).toBeGreaterThan(1);
  return { site, server, api, crawled, crawlerId };
}

test("a server whose crawler process is killed goes on answering, and the crawl ends whole", async () => {
  const { server, api, crawled, crawlerId } = await crawlingServer("100ms");

  process.kill(crawlerId, "SIGKILL");

  expect(await crawled).toMatchObject({ status: "done", indexed: PAGES });
  expect((await searchFor(api, "chain", `link${PAGES - 1}`)).total).toBe(1);
  expect(server.output.stderr).toContain("The crawler process ended (SIGKILL)");
});

test.for(["SIGTERM", "SIGKILL"] as const)("no crawl goes on after a server has had %s", async (signal) => {
  const { site, server, crawled } = await crawlingServer("1s");
  crawled.catch(() => {});

  // Its standard error closes only once the crawler, which shares it, has ended too.
  const { stderr } = await server.stop(signal);

  expect(site.paths().length).toBeLessThan(PAGES);
  expect(stderr).toBe("");
});
