import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeBatch } from "../../shared/index/batch.ts";
import { publish } from "../../shared/index/inbox.ts";
import { INDEX } from "../../shared/index/manifest.ts";
import { updateRecord } from "../../shared/ports/records.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { taskKey } from "../../shared/work/task.ts";
import { ON_LOOPBACK, runCommand, startCommand, startServe } from "../support/command.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, startVortal, temporaryFolder } from "../support/vortal.ts";

const PAGES = 40;

async function chain() {
  const site = await serveSite({
    "*": (request, response) => {
      const page = Number(request.url!.slice(1));
      response.end(html(`Link ${page}`, `A chain, at link${page}.`, page + 1 < PAGES ? [`/${page + 1}`] : []));
    },
  });
  const folder = temporaryFolder();
  const file = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  return {
    site,
    file,
    data: ["--data", join(folder, "data"), "--json"],
    topic: file("topic.yaml", `name: chain\nseeds: [${site.url}/0]\n`),
  };
}

test.for(["SIGINT", "SIGKILL"] as const)(
  "after %s the same command resumes, and nothing committed is fetched again",
  async (signal) => {
    const { site, data, topic } = await chain();
    const args = ["crawl", topic, ...data, "--allow-network", "127.0.0.0/8"];
    const { child, ended } = startCommand([...args, "--delay", "150ms"]);
    await expect.poll(() => site.paths().length, { timeout: 40_000 }).toBeGreaterThan(15);
    child.kill(signal);
    await ended;

    const resumed = await runCommand([...args, "--delay", "0s"]);

    expect(resumed.lines).toEqual([{ topic: "chain", fetched: PAGES, indexed: PAGES, failed: 0 }]);
    expect(site.paths().filter((path) => path === "/0")).toHaveLength(1);
    expect((await runCommand(["search", "chain", "chain", ...data])).lines[0].total).toBe(PAGES);
  },
);

test("a crawl whose pages can never be indexed ends with the cause", async () => {
  const { site, topic } = await chain();
  const { api, platform, runtime, folder } = startVortal();
  await crawlToEnd(api, { name: "chain", seeds: [`${site.url}/0`] }, 1);
  const { id } = await getTopic(platform, "chain");
  const batch = await writeBatch(platform, id, [], [{ id: "lost", remove: true }]);
  await platform.blobs.delete([batch.blob]);
  await publish({ ...platform, queue: { send: async () => {} } }, id, { batch, at: platform.now() });
  // It has been failing for a while, so that the test need not wait for the first retries.
  await updateRecord(platform.table, taskKey(INDEX, id), (task) => ({ ...task, failing: { count: 5, reason: "" } }));
  await runtime.close();

  const { status, stderr } = await runCommand(["crawl", topic, "--data", folder, ...ON_LOOPBACK]);

  expect(status).toBe(1);
  expect(stderr).toMatch(/The crawl keeps failing: .* is missing/);
});

test("commands work beside a running server, and through it", async () => {
  const { data, topic, file } = await chain();
  const server = await startServe(data);
  onTestFinished(() => void server.stop("SIGKILL"));
  const remote = ["--server", server.url, "--token", server.signInUrl.split("token=")[1], "--json"];

  expect((await runCommand(["crawl", topic, ...data, ...ON_LOOPBACK])).lines).toMatchObject([{ indexed: PAGES }]);
  const records = file("records.jsonl", '{"_id": 7, "title": "Extra", "text": "link7 again"}\r\n\r\n');
  expect((await runCommand(["add", "chain", records, ...remote])).lines).toEqual([{ topic: "chain", indexed: 1 }]);

  expect((await runCommand(["search", "chain", "link7", ...remote])).lines[0].total).toBe(2);
  expect(await runCommand(["topic", "list", ...remote, "--delay", "0s"])).toMatchObject({ status: 2 });
  expect(await runCommand(["topic", "list", "--server", server.url])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs a token"),
  });
});

test("a topic file reads the same however it is typed", async () => {
  const { site, data, file } = await chain();
  const typed = file(
    "typed.yml",
    `\ufeffName: Chain\r\n\r\nPositive: link; chain\r\nSeeds: ${site.url}/0\r\nnegative:\r\nCrawl:\r\n\tmax_pages: "3"\r\n\tScope: Seed-Hosts\r\n`,
  );

  expect((await runCommand(["crawl", typed, ...data, ...ON_LOOPBACK])).lines).toMatchObject([
    { topic: "chain", fetched: 3 },
  ]);
  expect((await runCommand(["topic", "show", "chain", ...data])).lines[0].definition).toMatchObject({
    positive: ["link", "chain"],
    negative: [],
  });
});

test("bad input exits with 2 and names the cause, with no stack trace", async () => {
  const { data, file } = await chain();
  const cases = [
    [["crawl", "absent.yaml"], "no such file"],
    [["crawl", file("broken.yaml", "name: [a")], "line 1"],
    [["add", "a", file("broken.jsonl", '{"_id":1,"text":"a"}\n{"text":"b"}')], 'line 2: the record has no "_id"'],
    [["search", "absent", "word"], "no topic named"],
    [["topic", "list", "--allow-network", "nonsense"], "is not a network"],
  ] as const;
  for (const [args, cause] of cases) {
    const { status, stderr } = await runCommand([...args, ...data]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});
