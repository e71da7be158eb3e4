import { expect, test } from "vitest";
import { INDEX } from "../../shared/index/manifest.ts";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { readRecord, writeRecord } from "../../shared/ports/records.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { taskKey } from "../../shared/work/task.ts";
import { addRecords, collect, searchFor, settle, startVortal } from "../support/vortal.ts";

test("a page that was replaced under format 1 stays replaced", async () => {
  const { api, platform } = startVortal();
  const records = ["a", "b", "c"].map((id) => ({ id, text: "tanker" }));
  await addRecords(api, "ships", records);
  await addRecords(api, "ships", [{ id: "a", text: "ferry" }]);
  await settle(platform);
  const key = taskKey(INDEX, (await getTopic(platform, "ships")).id);
  const stored = JSON.stringify(await readRecord(platform.table, key));
  expect(stored).toContain('"ranks":');
  await writeRecord(platform.table, key, JSON.parse(stored.replaceAll('"ranks":', '"standing":')));
  await writeRecord(platform.table, { pk: "store", sk: "format" }, 1);

  await upgradeStore(platform);
  expect((await searchFor(api, "ships", "tanker")).hits.map(({ id }) => id).sort()).toEqual(["b", "c"]);
});

test("the jobs of format 1, whose results may hold a password, end with the upgrade", async () => {
  const { api, platform } = startVortal();
  const sources = [{ kind: "record", id: "a", title: "", text: "tanker" }];
  const ticket = await api.call("POST /api/read", { body: { sources } });
  expect(await collect(api.results(ticket))).toHaveLength(1);
  await writeRecord(platform.table, { pk: "store", sk: "format" }, 1);

  await upgradeStore(platform);
  await expect(collect(api.results(ticket))).rejects.toThrow("There is no job");
});
