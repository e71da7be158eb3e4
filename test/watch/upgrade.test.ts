import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { writeRecord } from "../../shared/ports/records.ts";
import { ON_LOOPBACK } from "../support/command.ts";
import { commandsOn } from "../support/scenario.ts";
import { serveSite } from "../support/site.ts";
import { collect, startVortal, temporaryFolder } from "../support/vortal.ts";
import { SITE, WATCHES } from "./format-1.ts";

const NAMES = Object.keys(WATCHES).sort();

async function upgraded(from: string, negotiates = false) {
  const site = { edition: 0 };
  const server = createServer(({ url, headers }, response) => {
    const watch = WATCHES[url!.slice(1)];
    if (!watch) response.writeHead(404).end();
    else if (negotiates && /\w/.test(`${headers.accept}${headers["accept-language"]}`)) response.end("Another page");
    else response.writeHead(200, { "content-type": watch.type ?? "text/html" }).end(watch.page(site.edition));
  });
  await once(server.listen(SITE.port, SITE.host), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const folder = temporaryFolder();
  const vortal = commandsOn(["--data", folder, ...ON_LOOPBACK]);
  if (from === "backup") await vortal("restore", "test/fixtures/watches-1.jsonl.gz");
  else execFileSync("tar", ["--extract", "--file", "test/fixtures/watches-1.tar.gz", "--directory", folder]);
  const alerting = async (edition: number) => {
    site.edition = edition;
    const results = await vortal("watch", "check", "--all");
    expect(results.map(({ name, state }) => [name, state])).toEqual(NAMES.map((name) => [name, "ok"]));
    return results.flatMap(({ name, alerts }) => alerts.map(() => name));
  };
  return { vortal, alerting };
}

test.for(["store", "backup"])("watches from a format 1 %s raise no alert until a page changes", async (from) => {
  const { alerting } = await upgraded(from);
  expect(await alerting(0)).toEqual([]);
  expect(await alerting(1)).toEqual(NAMES);
});

test.for(["store", "backup"])("watches from a format 1 %s catch a change made across the upgrade", async (from) => {
  const { vortal, alerting } = await upgraded(from);
  expect(await alerting(1)).toEqual(NAMES);
  const [{ difference }] = await vortal("watch", "diff", "hidden", "2");
  expect(difference.filter(({ kind }) => kind !== "same").map(({ text }) => text)).toEqual(["4", "5"]);
  const history = await vortal("watch", "history", "feed");
  expect(history.flatMap(({ alerts }) => alerts.map(({ message }) => message))).toEqual(["New: Post 3"]);
  expect(await vortal("watch", "history", "hidden")).toHaveLength(2);
});

test.for(["store", "backup"])(
  "watches from a format 1 %s get the same page from a site that negotiates",
  async (from) => {
    const { alerting } = await upgraded(from, true);
    expect(await alerting(0)).toEqual([]);
    expect(await alerting(1)).toEqual(NAMES);
  },
);

test("a watch that format 1 named after its password gets another name, and keeps its baseline", async () => {
  const { api, platform } = startVortal();
  const site = await serveSite({ "/page": "<p>Closed</p>" });
  const url = `${site.url}/page`.replace("//", "//ann:s3cret%21x@");
  const leaking = url.replace("http://", "").replace(/\W+/g, "-");
  const body = [leaking, "ann-at-work"].map((name) => ({ name, url }));
  await collect(api.results(await api.call("POST /api/watches", { body })));
  const check = async (watch: string) =>
    (await collect(api.results(await api.call("POST /api/watches/{watch}/check", { params: { watch } }))))[0];
  await check(leaking);

  await writeRecord(platform.table, { pk: "store", sk: "format" }, 1);
  await upgradeStore(platform);
  const { watches } = await api.call("GET /api/watches", {});
  expect(watches.map(({ name }) => name)).toEqual(["127.0.0.1-page", "ann-at-work"]);
  site.pages["/page"] = "<p>Open</p>";
  expect(await check("127.0.0.1-page")).toMatchObject({ state: "ok", changed: true });
});
