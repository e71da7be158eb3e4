import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { writeWhole } from "../../cli/whole-file.ts";
import { exportParts } from "../../shared/api/client.ts";
import { runCommand } from "../support/command.ts";
import { behindLogin, html, reply, serveSite } from "../support/site.ts";
import { addRecords, collect, crawlToEnd, serveApi, startVortal, temporaryFolder } from "../support/vortal.ts";

const partsOf = (api, topic: string, format: string) =>
  exportParts(topic, format, (call) => api.call("GET /api/topics/{topic}/export", call));
const joined = (parts) => Buffer.concat(parts.map(({ base64 }) => Buffer.from(base64, "base64")));
const exported = async (api, topic: string, format: string) => joined(await collect(partsOf(api, topic, format)));
const recordsIn = (bytes: Buffer) =>
  String(bytes)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("crawled pages, files and records all come out, with no secret, and add reads them back", async () => {
  const { api, platform, folder } = startVortal();
  const page = `<html lang="de"><meta property="article:published_time" content="2024-03-01">${html("Öl", "=1+1 Tanker")}`;
  const site = await serveSite({
    "/": behindLogin(
      "ann:hunter2",
      reply(200, { "content-type": "text/html; charset=utf-8", "set-cookie": "s=hunter3" }, page),
    ),
  });
  await crawlToEnd(api, { name: "öl", public: true, seeds: [site.url.replace("//", "//ann:hunter2@")] });
  const sources = [
    { kind: "file", id: "/home/ann/notes.htm", type: "", base64: btoa("<h1>Notes</h1><p>A file.") },
    { kind: "record", id: "r\r\n1", title: '@"Größe",\n', text: "One line\nAnother" },
  ];
  await collect(
    api.results(await api.call("POST /api/topics/{topic}/documents", { params: { topic: "öl" }, body: { sources } })),
  );

  const lines = await exported(api, "öl", "jsonl");
  expect(recordsIn(lines)).toHaveLength(3);
  expect(recordsIn(lines)).toContainEqual(
    expect.objectContaining({
      _id: `${site.url}/`,
      title: "Öl",
      text: "=1+1 Tanker",
      published: "2024-03-01",
      language: "de",
    }),
  );
  const rows = parse(await exported(api, "öl", "csv"), { bom: true, columns: true });
  expect(rows.map(({ title, text }) => [title, text]).sort()).toEqual([
    ['\'@"Größe",\n', "One line\nAnother"],
    ["Notes", "Notes\nA file."],
    ["Öl", "'=1+1 Tanker"],
  ]);

  const out = temporaryFolder();
  await Promise.all(
    ["jsonl", "WARC.GZ"].map(async (ending) => {
      const file = join(out, `all.${ending}`);
      const vortal = (...args: string[]) => runCommand([...args, file, "--data", folder, "--json"]);
      expect((await vortal("topic", "export", "öl")).lines).toMatchObject([{ pages: 3 }]);
      expect(await vortal("add", ending)).toMatchObject({ status: 0, lines: [{ indexed: 3 }] });
      expect(String(await exported(api, ending, "jsonl"))).toBe(String(lines));
    }),
  );
  const archive = String(gunzipSync(readFileSync(join(out, "all.WARC.GZ"))));
  expect(archive).toContain(page);
  expect(archive + lines).not.toMatch(/hunter|cookie|authorization/i);

  const { token } = await api.call("POST /api/tokens", { body: { name: "guest", role: "read" } });
  const forGuest = await serveApi(platform)("/api/topics/öl/export", { headers: { authorization: `Bearer ${token}` } });
  expect(String(joined([await forGuest.json()]))).toMatch(/"_id":"notes\.htm#/);
});

test("every part fits a Lambda's reply, and each page comes once while others are added", async () => {
  const { api } = startVortal();
  const filled = (id: string, bytes: number) => ({ id, text: id.padEnd(bytes, "."), title: "" });
  for (const record of [filled("huge", 3_000_000), filled("a", 1_500_000), filled("b", 1_500_000)])
    await addRecords(api, "t", [record]);
  const parts = [];
  for await (const part of partsOf(api, "t", "jsonl")) {
    if (parts.push(part) === 1) await addRecords(api, "t", [{ id: "late", text: "x" }]);
    expect(part.base64.length).toBeLessThan(3_500_000);
  }
  const sizes = recordsIn(joined(parts)).flatMap(({ _id, text }) => (_id === "late" ? [] : `${_id} ${text.length}`));
  expect(sizes.sort()).toEqual(["a 1500000", "b 1500000", "huge 3000000"]);

  await addRecords(api, "t", [{ id: "huge", text: "Shorter now" }]);
  const query = { cursor: parts.find(({ pages }) => pages === 0).next };
  await expect(api.call("GET /api/topics/{topic}/export", { params: { topic: "t" }, query })).rejects.toThrow(
    "changed",
  );
});

test("a copy too large for one part comes out whole", async () => {
  const { api } = startVortal();
  const body = `${html("Large", "Mostly a comment.")}<!--${randomBytes(2_700_000).toString("base64")}-->`;
  const site = await serveSite({ "/": body });
  await crawlToEnd(api, { name: "t", seeds: [site.url] });
  const parts = await collect(partsOf(api, "t", "warc.gz"));
  expect(parts.map(({ pages }) => pages)).toEqual([0, 1]);
  expect(gunzipSync(joined(parts)).includes(body)).toBe(true);
});

test("an export that fails leaves the older file as it was, and no other", async () => {
  const folder = temporaryFolder();
  const file = join(folder, "pages.csv");
  writeFileSync(file, "older");
  async function* failing() {
    yield Buffer.from("half");
    throw new Error("The server went away");
  }
  await expect(writeWhole(file, failing())).rejects.toThrow("went away");
  await expect(writeWhole(join(folder, "no/pages.csv"), failing())).rejects.toThrow("no such folder");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["pages.csv"], "older"]);
});
