import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { serveDocumentation } from "../support/nginx.ts";
import { temporaryFolder } from "../support/vortal.ts";

test("PostgreSQL's manual is crawled whole, each page once, and a command's page is found by its name", async () => {
  const site = await serveDocumentation("postgresql-doc-15");
  onTestFinished(site.stop);
  const folder = temporaryFolder();
  const data = ["--data", join(folder, "data"), "--json"];
  writeFileSync(join(folder, "topic.yaml"), `name: manual\nseeds: [${site.url}]\ncrawl: { scope: seed-hosts }`);

  const [crawl] = (await runCommand(["crawl", join(folder, "topic.yaml"), ...data, ...ON_LOOPBACK])).lines;
  const [results] = (await runCommand(["search", "manual", "create index", "--limit", "3", ...data])).lines;

  const served = site.takeServed();
  expect(served.length).toBeGreaterThan(1150);
  expect(new Set(served).size).toBe(served.length);
  expect(crawl).toMatchObject({ fetched: served.length, indexed: served.length });
  expect(results.hits.map(({ url }) => new URL(url).pathname)).toContain("/sql-createindex.html");
});
