import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { serveDocumentation } from "../support/nginx.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal, temporaryFolder } from "../support/vortal.ts";
import { useStack } from "./support/stack.ts";

const PAGES = {
  "/savepoints": html(
    "Savepoints in SQL",
    "A savepoint lets you undo some statements and keep the rest, so the tables stay consistent until all writes succeed atomically.",
  ),
  "/isolation": html(
    "Isolation",
    "A database transaction sees only what others commit. Rollback undoes a transaction.",
  ),
  "/vows": html(
    "Wedding vows",
    "The couple commit to each other before family and friends, and then they cut the cake.",
  ),
  "/soup": html("Pea soup", "Simmer the peas with onions and mint, then blend them with cream."),
  "/de": `<html lang="de"><title>Rollback</title><p>Ein Rollback macht die Änderungen rückgängig, und ein Commit schreibt sie fest.`,
};

test("the model finds a page by its meaning and drops a term in another, catches up, and costs other languages nothing", async () => {
  const site = await serveSite({ "/": html("Welcome", "Our pages.", Object.keys(PAGES)), ...PAGES });
  const folder = temporaryFolder();
  const topic = { name: "tx", positive: ["database transaction", "rollback", "commit"], seeds: [site.url] };
  writeFileSync(join(folder, "tx.yaml"), JSON.stringify(topic));
  const vortal = async (...args: string[]) =>
    (await runCommand([...args, "--data", join(folder, "data"), "--json", ...ON_LOOPBACK])).lines[0];
  const kept = async () =>
    (await vortal("search", "tx", "", "--sort", "newest")).hits.map(({ url }) => new URL(url).pathname).sort();
  const german = async () => (await vortal("topic", "why", "tx", `${site.url}/de`)).similarity;

  await vortal("crawl", join(folder, "tx.yaml"), "--model", "none");
  expect(await kept()).not.toContain("/savepoints");
  const byWords = await german();

  expect(await vortal("crawl", join(folder, "tx.yaml"))).toMatchObject({ fetched: 0 });
  expect(await kept()).toEqual(["/de", "/isolation", "/savepoints"]);
  expect(await german()).toBe(byWords);

  await vortal("topic", "mark", "tx", `${site.url}/soup`, "off", "--model", "none");
  expect(await kept()).toContain("/savepoints");
});

test("the emulated stack keeps the same pages of a real manual as an embedded run, within 5%", async () => {
  const site = await serveDocumentation("postgresql-doc-15");
  onTestFinished(site.stop);
  const topic = {
    name: "kept-transactions",
    defining: ["isolation level"],
    positive: ["transaction", "locking", "commit", "rollback", "concurrency"],
    seeds: [site.url],
    crawl: { scope: "seed-hosts", overshoot: 10, include: ["/sql-*", "/mvcc*", "/transaction-iso.html", "/*locking*"] },
  };
  const keptBy = async ({ api }) => {
    expect(await crawlToEnd(api, topic)).toMatchObject({ status: "done", ended: "exhausted" });
    return (await searchFor(api, topic.name, "", { limit: 500, sort: "newest" })).hits.map(
      ({ url }) => new URL(url).pathname,
    );
  };
  const [there, here] = [await keptBy(await useStack()), await keptBy(startVortal())];

  expect(here).toEqual(expect.arrayContaining(["/sql-savepoint.html", "/sql-rollback.html", "/mvcc-intro.html"]));
  expect(here).not.toContain("/sql-createrole.html");
  const shared = there.filter((path) => here.includes(path));
  expect(shared.length / Math.max(there.length, here.length)).toBeGreaterThanOrEqual(0.95);
});
