import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { open } from "lmdb";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { awsPlatform } from "../../shared/adapters/aws/platform.ts";
import { FileBlobs } from "../../shared/adapters/embedded/file-blobs.ts";
import { LmdbTable } from "../../shared/adapters/embedded/lmdb-table.ts";
import { isCurrent } from "../../shared/jobs/format.ts";
import { scanItems } from "../../shared/ports/records.ts";
import { startAws } from "../support/aws.ts";
import { gatewayClient, invoke } from "../support/aws-functions.ts";
import { searchFor, temporaryFolder } from "../support/vortal.ts";

const aws = await startAws();
const platform = awsPlatform(aws.deployment, "api", () => {});

beforeEach(() => void vi.spyOn(process.stdout, "write").mockReturnValue(true));
afterAll(aws.stop);

/** Puts a released embedded store into DynamoDB and S3, which hold the same items and blobs. */
async function upload(fixture: string) {
  const folder = temporaryFolder();
  execFileSync("tar", ["--extract", "--file", `test/fixtures/${fixture}`, "--directory", folder]);
  const path = join(folder, "table.mdb");
  const file = open({ path, keyEncoding: "binary" });
  const partitions = new Set([...file.getKeys()].map((key) => String(key).split("\0")[0]));
  await file.close();
  const [table, blobs] = [new LmdbTable(path), new FileBlobs(join(folder, "blobs"))];
  for (const pk of partitions) for await (const item of scanItems(table, pk)) await platform.table.put([item]);
  for await (const { key } of blobs.list("")) await platform.blobs.put(key, (await blobs.get(key))!);
  await table.close();
}

test("the API waits while the job function upgrades a format 1 store, and answers from the upgraded one", async () => {
  await upload("store-1.tar.gz");
  // The seed of its topic "site" holds a password.
  await upload("store-1-after-outage.tar.gz");
  aws.standIns.parameters.set("/vortal/secrets/provider/key", `base64:${btoa("a key")}`);
  expect(await isCurrent(platform)).toBe(false);
  const api = gatewayClient();
  const answered = vi.fn();
  const shown = api.call("GET /api/topics/{topic}", { params: { topic: "site" } }).finally(answered);

  let Records = [];
  while (Records.length === 0) Records = await aws.receive("job", 10, 1);
  expect(answered).not.toHaveBeenCalled();
  expect(await invoke("job", { Records })).toEqual({ batchItemFailures: [] });

  expect((await shown).definition.seeds).toEqual(["http://127.0.0.31:18431/"]);
  const names = (await platform.table.query("secret")).items.map(({ sk }) => sk);
  const secrets = await Promise.all(names.map(platform.secrets.get));
  expect(secrets).toEqual(["a key", expect.stringContaining(btoa("ann:hunter2secret"))]);
  expect([...aws.standIns.parameters.keys()]).toEqual(["/vortal/secrets/key"]);
  expect(await isCurrent(platform)).toBe(true);
  expect((await searchFor(api, "scenario", "tanker")).hits).toMatchObject([{ title: "VLCC" }]);
  expect([...aws.gateway.denied]).toEqual([]);
});
