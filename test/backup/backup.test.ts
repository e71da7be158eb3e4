import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { STORE_FORMAT } from "../../shared/jobs/format.ts";
import { writeRecord } from "../../shared/ports/records.ts";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { html, serveSite } from "../support/site.ts";
import { addRecords, collect, crawlToEnd, searchFor, startVortal, temporaryFolder } from "../support/vortal.ts";

const vortal = (folder: string, ...args: string[]) => runCommand([...args, "--data", folder, "--json", ...ON_LOOPBACK]);

test("a backup restores pages, waiting links and a page larger than a request, and holds no secret", async () => {
  const noise = randomBytes(5 << 20).toString("base64");
  const site = await serveSite({
    "/": html("Home", "Start", ["/large", "/later"]),
    "/large": `${html("Large", "walrus")}<!--${noise}-->`,
    "/later": html("Later", "narwhal"),
    "/private": html("Private", "balance"),
  });
  const from = startVortal();
  const topic = { name: "site", seeds: [site.url] };
  await crawlToEnd(from.api, topic, 2);
  await addRecords(from.api, "site", [{ id: "note", text: "A walrus of my own" }]);
  const watch = { name: "account", url: `${site.url}/private`, every: "1d", headers: { cookie: "session=hunter2" } };
  await collect(from.api.results(await from.api.call("POST /api/watches", { body: watch })));
  await from.api.call("POST /api/alerts/settings", { body: { smtpUrl: "smtp://me:hunter2@127.0.0.1:9" } });
  const [file, folder] = [join(temporaryFolder(), "backup"), temporaryFolder()];

  await vortal(from.folder, "export", file);
  const { lines } = await vortal(folder, "restore", file);

  expect(gunzipSync(readFileSync(file)).includes("hunter2")).toBe(false);
  expect(lines[0].notes.join()).toContain("account");
  const { api } = startVortal({}, folder);
  expect((await searchFor(api, "site", "walrus")).hits).toEqual((await searchFor(from.api, "site", "walrus")).hits);
  expect(await crawlToEnd(api, topic)).toMatchObject({ fetched: 1, indexed: 1 });
  expect(site.paths().filter((path) => path !== "/private")).toEqual(["/", "/large", "/later"]);
  expect(await collect(from.platform.blobs.list("jobs/"))).not.toContainEqual(
    expect.objectContaining({ size: expect.toSatisfy((size) => size > 1e6) }),
  );
});

test("a backup that is cut short, is something else, or is of a newer format is refused before anything changes", async () => {
  const from = startVortal();
  await addRecords(from.api, "notes", [{ id: "1", text: "words" }]);
  const [file, folder] = [join(temporaryFolder(), "backup"), temporaryFolder()];
  await vortal(from.folder, "export", file);
  const whole = readFileSync(file);
  const text = gunzipSync(whole).toString();

  for (const [bytes, cause] of [
    [whole.subarray(0, -10), "damaged"],
    [gzipSync(text.replace(/.*\n$/, "")), "incomplete"],
    ["name: notes", "not a file that vortal export wrote"],
    [gzipSync(text.replace(/"format":\d+/, '"format":99')), "Upgrade Vortal"],
  ] as const) {
    writeFileSync(file, bytes);
    expect(await vortal(folder, "restore", file)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect((await vortal(folder, "topic", "list")).lines).toEqual([]);
});

test("a store of a newer format is refused", async () => {
  const { platform, folder } = startVortal();
  await writeRecord(platform.table, { pk: "store", sk: "format" }, STORE_FORMAT + 1);
  expect(await vortal(folder, "topic", "list")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Upgrade Vortal"),
  });
});
