import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { ROUTES, serveHandbook, wordOf } from "./support/handbook.ts";
import { useStack } from "./support/stack.ts";

test.each(["embedded", "on AWS"])(
  "a single-page app is crawled whole and searched with default settings, %s",
  async (where) => {
    const site = await serveHandbook();
    const folder = temporaryFolder();
    const store = where === "embedded" ? ["--data", join(folder, "data")] : (await useStack()).args;
    const vortal = async (...args: string[]) => (await runCommand([...args, ...store, "--json"])).lines[0];
    writeFileSync(join(folder, "topic.yaml"), `name: handbook\nseeds: [${site.url}]`);

    const crawl = await vortal("crawl", join(folder, "topic.yaml"), ...(where === "embedded" ? ON_LOOPBACK : []));

    expect(crawl).toMatchObject({ fetched: ROUTES, indexed: ROUTES, failed: 0 });
    for (const berth of [1, 57, ROUTES - 1]) {
      const { hits } = await vortal("search", "handbook", wordOf(berth));
      expect(hits[0]).toMatchObject({ url: `${site.url}/berths/${berth}`, title: `Berth ${berth}` });
    }
    const assets = site.paths().filter((path) => path.startsWith("/assets/"));
    expect(assets.length).toBeGreaterThanOrEqual(3);
    expect(new Set(assets).size).toBe(assets.length);
  },
  600_000,
);
