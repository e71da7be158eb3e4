import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { assistantOverHttp } from "../support/assistant.ts";
import { ON_LOOPBACK, runCommand, startServe } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { AFTER_SCENARIO, commandsOn, lookAround, playScenario, RECIPIENT } from "../support/scenario.ts";
import { serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { feed, post, rssOf, served } from "../watch/lists.ts";
import { startPostgres } from "./support/postgres.ts";
import { useStack } from "./support/stack.ts";

const embedded = (env?: Record<string, string>) => commandsOn(["--data", temporaryFolder(), ...ON_LOOPBACK], env);

async function move(from: ReturnType<typeof commandsOn>, to: ReturnType<typeof commandsOn>) {
  const file = join(temporaryFolder(), "backup");
  await from("export", file);
  await to("restore", file);
  expect(await lookAround(to)).toEqual(AFTER_SCENARIO);
}

/** The two nodes, with the roles that the Compose file gives them. */
async function twoNodes(env: Record<string, string> = {}) {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const { services } = parse(readFileSync("deploy/compose.yaml", "utf8"));
  const start = async ({ command }) => {
    const node = await startServe([...command.slice(1), "--host", "127.0.0.1", ...ON_LOOPBACK], {
      ...env,
      VORTAL_DATABASE: postgres.url,
    });
    onTestFinished(() => void node.stop("SIGKILL"));
    return node;
  };
  const [crawler, search] = await Promise.all([start(services.crawler), start(services.search)]);
  const where = ["--server", search.url, "--token", search.signInUrl.split("token=")[1]];
  return { postgres, crawler, where, vortal: commandsOn(where) };
}

test("the scenario passes embedded, and its data moves to two nodes", async () => {
  const { env, mails } = await serveMail();
  const vortal = embedded(env);
  await playScenario(vortal, () => mails);
  await move(vortal, (await twoNodes()).vortal);
});

test("the scenario passes on two nodes, whose search outlasts the crawler and the database", async () => {
  const { env, mails } = await serveMail();
  const { postgres, crawler, where, vortal } = await twoNodes(env);
  await playScenario(vortal, () => mails);

  await crawler.stop("SIGKILL");
  postgres.stop();
  const whileDown = await runCommand(["search", "scenario", "freight news", ...where, "--json"]);
  postgres.start();

  expect(whileDown.lines).toMatchObject([{ hits: [{ title: "Shipping" }] }]);
  expect(await lookAround(vortal)).toEqual(AFTER_SCENARIO);
});

test("the scenario passes on the emulated stack, and its data moves out and back in", async () => {
  const { args, mailsTo, url, token } = await useStack();
  const [onStack, local] = [commandsOn(args), embedded()];
  await playScenario(onStack, () => mailsTo(RECIPIENT));

  const { use } = await assistantOverHttp(url, token);
  expect((await use("search", { topic: "scenario", query: "tanker" })).results).toMatchObject([{ title: "VLCC" }]);
  const archive = join(temporaryFolder(), "scenario.warc.gz");
  expect(await onStack("topic", "export", "scenario", archive)).toMatchObject([{ pages: 2 }]);
  expect(await onStack("add", "scenario-archive", archive)).toMatchObject([{ indexed: 2 }]);
  await onStack("topic", "remove", "scenario-archive");

  const list = join(temporaryFolder(), "urls.yaml");
  writeFileSync(list, `name: moved\nurl: ${(await serveSite({})).url}\nenabled: false\ncookies: {a: b}\ntags: [moved]`);
  for (const status of ["imported", "exists"])
    expect(await onStack("watch", "import", list)).toMatchObject([{ name: "moved", status }]);
  await onStack("watch", "remove", "--tag", "moved");

  // No command checks it, so this is the check function, which needs the model and WordNet.
  const news = await serveSite({ "*": feed("Regatta") });
  const rules = ['if (about("port workers on strike")) notify()'];
  writeFileSync(list, JSON.stringify({ name: "news", url: news.url, rules, notify: "news@example.org" }));
  await onStack("watch", "add", list);
  await expect.poll(() => onStack("watch", "history", "news"), { timeout: 90_000, interval: 1000 }).toHaveLength(1);
  news.pages["*"] = served("text/xml", rssOf(post("Dockers walk out", "The union has halted all unloading over pay.")));
  await onStack("watch", "add", list);
  await expect.poll(() => mailsTo("news@example.org"), { timeout: 90_000, interval: 500 }).toHaveLength(1);
  await onStack("watch", "remove", "news");

  await move(onStack, local);
  await onStack("topic", "remove", "scenario");
  await onStack("watch", "remove", "scenario-rate");
  await onStack("price", "remove", "scenario-radio");
  await move(local, onStack);
});
