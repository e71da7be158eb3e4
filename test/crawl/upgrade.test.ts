import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { HOUR } from "../../shared/text/duration.ts";
import { type Handler, html, reply, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { startCrawler } from "./crawler.ts";

const BEASTS = "walrus narwhal dugong manatee otter beluga".split(" ");
const PATHS = BEASTS.map((beast) => `/${beast}`);

/** Like any file older than the maintenance page, it has not changed since that page's date. */
const older =
  (page: string): Handler =>
  (request, response) =>
    reply(request.headers["if-modified-since"] ? 304 : 200, {}, page)(request, response);

/**
 * Release 1 crawled this site into two topics, and refreshed them while it showed a maintenance page or redirected
 * home. That left no page in either. "site" has ann:hunter2secret in its seed; "focused" is never refreshed.
 */
async function openStore(topic: string) {
  const pages = Object.fromEntries(
    BEASTS.map((it) => [`/${it}`, older(html(`The ${it}`, `A marine story of the ${it}.`))]),
  );
  const site = await serveSite(
    { ...pages, "/": older(html("Sea life", "All our marine articles.", PATHS)) },
    "127.0.0.31",
    18431,
  );
  const folder = temporaryFolder();
  execFileSync("tar", ["--extract", "--file", "test/fixtures/store-1-after-outage.tar.gz", "--directory", folder]);
  return { site, crawler: await startCrawler(topic, {}, folder) };
}

test("a store that lost its pages to an outage under release 1 gets them back unasked, with its login", async () => {
  const { site, crawler } = await openStore("site");
  await crawler.finish();

  await crawler.wait(HOUR / 60);

  expect(await crawler.found("marine")).toEqual(["/", ...PATHS].sort());
  expect(await crawler.found("Wartung")).toEqual([]);
  expect(site.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa("ann:hunter2secret")}`);
});

test("a topic that is never refreshed gets them back at its next crawl", async () => {
  const { crawler } = await openStore("focused");
  await crawler.crawl();
  expect(await crawler.found("marine")).toEqual(["/", ...PATHS].sort());
});
