import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ON_LOOPBACK } from "../support/command.ts";
import { DOCUMENTATION } from "../support/nginx.ts";
import { OUTAGES } from "../support/outages.ts";
import { commandsOn } from "../support/scenario.ts";
import { type Handler, reply, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { useStack } from "./support/stack.ts";

const MANUAL = DOCUMENTATION["postgresql-doc-15"];

test.for([
  ["the embedded store", async () => ["--data", temporaryFolder(), ...ON_LOOPBACK]],
  ["the emulated stack", async () => (await useStack()).args],
] as const)("PostgreSQL's manual keeps all its pages through an outage on %s", async ([, place]) => {
  const files = readdirSync(MANUAL).filter((file) => file.endsWith(".html"));
  const serve: Handler = (request, response) => {
    const file = request.url!.slice(1);
    const page = files.includes(file) && readFileSync(join(MANUAL, file));
    (page ? reply(200, { "content-type": "text/html" }, page) : reply(404))(request, response);
  };
  const { url, pages } = await serveSite({ "*": serve });
  const vortal = commandsOn(await place());
  const file = join(temporaryFolder(), "topic.yaml");
  writeFileSync(file, `name: outage\nseeds: [${url}/index.html]\ncrawl: { gone: purge }`);
  const found = async () => {
    const [[all], [one]] = await Promise.all([
      vortal("search", "outage", "site:127.0.0.1"),
      vortal("search", "outage", "create index", "--limit", "3"),
    ]);
    return { total: all.total, urls: one.hits.map((hit) => hit.url) };
  };

  expect(await vortal("crawl", file)).toMatchObject([{ indexed: files.length }]);
  const before = await found();
  expect(before).toEqual({ total: files.length, urls: expect.arrayContaining([`${url}/sql-createindex.html`]) });

  pages["*"] = OUTAGES["a page with a changing token"];
  expect(await vortal("crawl", file, "--refresh")).toMatchObject([{ indexed: 0, failed: files.length }]);
  expect(await found()).toEqual(before);

  pages["*"] = serve;
  expect(await vortal("crawl", file, "--refresh")).toMatchObject([{ indexed: files.length, failed: 0 }]);
  expect((await found()).total).toBe(files.length);
});
