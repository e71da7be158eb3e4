import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { doublingPdf, inflatingPdf } from "../page/pdf-file.ts";
import { ON_LOOPBACK, runCommand, startServe } from "../support/command.ts";
import { commandsOn } from "../support/scenario.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";

const pdf = (body: Buffer) => reply(200, { "content-type": "application/pdf" }, body);

test("pages past the limits on time and memory are refused alone, while searches go on", async () => {
  const site = await serveSite({
    "/": html("Shipping", "Tanker news.", ["/endless.pdf", "/inflating.pdf", "/vlcc"]),
    "/endless.pdf": pdf(doublingPdf(40)),
    "/inflating.pdf": pdf(inflatingPdf(2000)),
    "/vlcc": html("VLCC", "A very large tanker."),
  });
  const folder = temporaryFolder();
  const server = await startServe(["--data", folder, ...ON_LOOPBACK]);
  onTestFinished(() => void server.stop());
  const remote = ["--server", server.url, "--token", server.token];
  const vortal = commandsOn(remote);
  const file = (name: string, definition: object) => {
    writeFileSync(join(folder, name), JSON.stringify(definition));
    return join(folder, name);
  };
  await vortal("watch", "add", file("watch.yaml", { name: "endless", url: `${site.url}/endless.pdf` }));

  let ended = false;
  const work = Promise.all([
    vortal("crawl", file("topic.yaml", { name: "shipping", seeds: [site.url] })),
    vortal("watch", "check", "endless"),
    runCommand(["read", `${site.url}/inflating.pdf`, `${site.url}/vlcc`, "--json", ...remote]),
  ]).finally(() => (ended = true));
  const search = async () => (await runCommand(["search", "shipping", "tanker", "--json", ...remote])).lines[0]?.total;
  await expect.poll(search, { timeout: 60_000 }).toBe(2);
  expect(ended).toBe(false);

  const [[crawl], [check], read] = await work;
  expect(crawl).toMatchObject({ indexed: 2 });
  const why = async (path: string) => JSON.stringify(await vortal("topic", "why", "shipping", site.url + path));
  expect(await why("/endless.pdf")).toMatch(/more than (30 seconds|512 MB)/);
  expect(await why("/inflating.pdf")).toContain("more than 512 MB");
  expect(check).toMatchObject({ changed: false, reason: expect.stringMatching(/more than (30 seconds|512 MB)/) });
  expect(read.lines).toMatchObject([{ error: expect.stringContaining("more than 512 MB") }, { title: "VLCC" }]);
});
