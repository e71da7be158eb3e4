import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { findDocument, isBehind } from "../../shared/index/reader.ts";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { packCopy } from "../../shared/page/copy.ts";
import { openTopic } from "../../shared/search/open.ts";
import { finishInterrupted } from "../../shared/topic/interrupted.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { searching, store } from "../search/support.ts";
import { runCommand } from "../support/command.ts";
import { searchFor, settle, startVortal, temporaryFolder } from "../support/vortal.ts";

async function storeOfFormat1(how: string) {
  const folder = temporaryFolder();
  if (how === "store")
    execFileSync("tar", ["--extract", "--file", "test/fixtures/store-1.tar.gz", "--directory", folder]);
  else await runCommand(["restore", "test/fixtures/backup-1.jsonl.gz", "--data", folder, "--model", "none"]);
  return folder;
}

test.for(["store", "backup"])(
  "the pages of a format 1 %s gain passages and vectors with their site gone",
  async (how) => {
    const { platform, api } = startVortal({ allowNetworks: [] }, await storeOfFormat1(how));
    await upgradeStore(platform);
    await finishInterrupted(platform);
    const titles = async (q: string) => (await searchFor(api, "scenario", q)).hits.map(({ title }) => title);
    expect(await titles("tanker")).toEqual(["VLCC"]);
    const { id } = await getTopic(platform, "scenario");
    await expect.poll(() => isBehind(platform, id), { timeout: 30_000 }).toBe(false);
    const { index } = await openTopic(platform, "scenario");
    expect(index.size).toBe(2);
    for (const document of index.everyDocument()) {
      expect(await index.stored(document)).toMatchObject({ passages: [], copy: expect.anything() });
      expect(await index.vectorOf(document)).toHaveLength(384);
    }
    expect(await titles("which vessels carry crude oil across oceans")).toContain("VLCC");
  },
);

test("a page is found while it is read again, and what changed meanwhile stays changed", async () => {
  const { platform, topic, search, found } = await searching([]);
  const packed = packCopy(Buffer.from('<html lang="en"><title>Ports</title><h2 id="dues">Dues</h2><p>Harbour fees.'));
  await platform.blobs.put("copies/1", packed);
  const copy = { blob: "copies/1", offset: 0, length: packed.length, type: "text/html" };
  const old = { text: "Dues\nHarbour fees.", passages: undefined, url: "https://example.org/", copy, storedAt: 7 };
  const { compute } = platform;
  let [begin, release] = [() => {}, () => {}];
  const begun = new Promise<void>((resolve) => (begin = resolve));
  const held = new Promise<void>((resolve) => (release = resolve));
  platform.compute = async (step, input) => {
    if (step.name === "index.read") await Promise.all([begin(), held]);
    return compute(step, input);
  };
  await store(
    platform,
    "t",
    ["kept", "removed", "replaced"].map((id) => ({ id, ...old })),
  );
  await begun;
  expect(await found("harbour")).toHaveLength(3);
  await store(
    platform,
    "t",
    [{ id: "replaced", text: "Ferries" }],
    [
      { id: "removed", remove: true },
      { id: "kept", relevance: 0 },
    ],
  );
  release();
  await settle(platform);
  expect((await search("harbour")).hits).toMatchObject([{ id: "kept", section: { url: "https://example.org/#dues" } }]);
  expect(await findDocument(platform, topic.id, "kept")).toMatchObject({ relevance: 0, storedAt: 7, language: "en" });
});
