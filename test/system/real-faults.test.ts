import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { mixBits } from "../../shared/text/hash.ts";
import { ON_LOOPBACK, runCommand, startCommand, startServe } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { html, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { startPostgres } from "./support/postgres.ts";

const KILLS = Number(process.env.KILLS ?? 6);
const PATIENTLY = { timeout: 60_000, interval: 10 };

/** A site that has no end until `close` gives it one, so that a crawl is always still under way. */
async function growingSite() {
  let [highest, last] = [0, Infinity];
  const site = await serveSite({
    "*": (request, response) => {
      const page = Number(request.url!.slice(1));
      highest = Math.max(highest, page);
      const words = Array.from({ length: 200 }, (_, i) => (mixBits(page * 200 + i) >>> 0).toString(36)).join(" ");
      const links = [1, 2, 3, 4].flatMap((step) => (page + step <= last ? `/${page + step}` : []));
      setTimeout(() => response.end(html(`Story ${page}`, words, links)), 20);
    },
  });
  const topic = join(temporaryFolder(), "topic.yaml");
  writeFileSync(topic, `name: stories\nseeds: [${site.url}/0]\ncrawl: { maxPages: 100000 }`);
  const moreThan = (count: number) => expect.poll(() => site.requests.length, PATIENTLY).toBeGreaterThan(count);
  const close = () => {
    last = highest + 4;
    return last + 1;
  };
  return { site, topic, close, fetches: (count: number) => moreThan(site.requests.length + count) };
}

async function expectWhole(crawled: ReturnType<typeof runCommand>, store: string[], pages: number) {
  expect((await crawled).lines).toEqual([{ topic: "stories", fetched: pages, indexed: pages, failed: 0 }]);
  expect((await runCommand(["topic", "show", "stories", ...store])).lines[0].pages).toBe(pages);
  expect((await runCommand(["search", "stories", `"story ${pages - 1}"`, ...store])).lines[0].total).toBe(1);
}

test(`${KILLS} kill -9s during a crawl lose nothing committed`, { timeout: 60_000 + KILLS * 20_000 }, async () => {
  const { topic, close, fetches } = await growingSite();
  const store = ["--data", temporaryFolder(), "--json"];
  let committed = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const { child, ended } = startCommand(["crawl", topic, ...store, ...ON_LOOPBACK]);
    await fetches(1);
    await sleep((mixBits(kill + 1) >>> 0) % 2200);
    child.kill("SIGKILL");
    await ended;
    const { fetched } = (await runCommand(["topic", "show", "stories", ...store])).lines[0].crawl;
    expect(fetched).toBeGreaterThanOrEqual(committed);
    committed = fetched;
  }
  expect(committed).toBeGreaterThan(0);
  const pages = close();
  await expectWhole(runCommand(["crawl", topic, ...store, ...ON_LOOPBACK]), store, pages);
});

test("a crawl goes on through a crash and restart of PostgreSQL", async () => {
  const postgres = await startPostgres("");
  onTestFinished(postgres.remove);
  const { topic, close, fetches } = await growingSite();
  const store = ["--database", postgres.url, "--json"];
  const { child, ended } = startCommand(["crawl", topic, ...store, ...ON_LOOPBACK]);
  onTestFinished(() => void child.kill("SIGKILL"));
  await fetches(200);

  postgres.stop();
  await sleep(2000);
  postgres.start();
  await fetches(20);

  await expectWhole(ended, store, close());
});

test("a full disk is named as the cause, and the crawl resumes whole once there is room", async () => {
  const disk = join(temporaryFolder(), "disk");
  mkdirSync(disk);
  const asRoot = (...command: string[]) => execFileSync(process.getuid?.() === 0 ? "env" : "sudo", command);
  asRoot("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk);
  onTestFinished(() => void asRoot("umount", "--lazy", disk));
  const { topic, close, fetches } = await growingSite();
  const store = ["--data", join(disk, "data"), "--json"];
  const { child, output, ended } = startCommand(["crawl", topic, ...store, ...ON_LOOPBACK]);
  onTestFinished(() => void child.kill("SIGKILL"));
  await fetches(200);

  expect(() => writeFileSync(join(disk, "ballast"), Buffer.alloc(64 << 20))).toThrow(/ENOSPC/);
  await expect.poll(() => output.stderr, PATIENTLY).toMatch(/no space left/i);
  child.kill("SIGKILL");
  await ended;
  rmSync(join(disk, "ballast"));

  const pages = close();
  await expectWhole(runCommand(["crawl", topic, ...store, ...ON_LOOPBACK]), store, pages);
});

test("an alert outlasts a mail server that is down, and a restart", async () => {
  const site = await serveSite({ "/": html("Rate", "100") });
  const mail = await serveMail();
  const folder = temporaryFolder();
  const options = ["--data", join(folder, "data"), ...ON_LOOPBACK];
  writeFileSync(join(folder, "watch.yaml"), `name: rate\nurl: ${site.url}\nevery: 1d\nnotify: [me@example.org]`);
  const nobodyListens = { VORTAL_SMTP_URL: "smtp://127.0.0.1:9" };
  await runCommand(["watch", "add", join(folder, "watch.yaml"), ...options]);
  await runCommand(["watch", "check", "rate", ...options]);
  site.pages["/"] = html("Rate", "110");

  expect((await runCommand(["watch", "check", "rate", ...options, "--json"], nobodyListens)).lines).toMatchObject([
    { changed: true },
  ]);
  const server = await startServe(options, mail.env);
  onTestFinished(() => void server.stop("SIGKILL"));

  await expect.poll(() => mail.mails, PATIENTLY).toMatchObject([{ text: expect.stringContaining("110") }]);
});
