import { expect, test } from "vitest";
import { writeBatch } from "../../shared/index/batch.ts";
import { publish } from "../../shared/index/inbox.ts";
import { blockPartition, indexFolder } from "../../shared/index/keys.ts";
import { readManifest } from "../../shared/index/reader.ts";
import { loadSegment, saveSegment } from "../../shared/index/segment-store.ts";
import { sweepIndex } from "../../shared/index/sweep.ts";
import { HOUR } from "../../shared/text/duration.ts";
import { documentOf, searching, store } from "../search/support.ts";
import { collect } from "../support/vortal.ts";

test("the sweep deletes what nothing refers to, once it is an hour old", async () => {
  const { platform, topic, ids } = await searching({ a: "old" });
  const keys = async () => (await collect(platform.blobs.list(indexFolder(topic.id)))).map(({ key }) => key).sort();
  const replaced = (await keys()).find((key) => key.includes("/batch-"));
  await store(platform, "t", [{ id: "a", text: "new" }]);
  const [live] = (await readManifest(platform, topic.id)).segments;
  const uncommitted = await saveSegment(platform, topic.id, await loadSegment(platform, live));
  const [lost, inOutbox, inInbox] = await Promise.all(
    ["b", "c", "d"].map((id) => writeBatch(platform, topic.id, [documentOf({ id })])),
  );
  await publish(platform, topic.id, { batch: inInbox, at: platform.now() }, platform.now() + HOUR);
  const before = await keys();

  await sweepIndex(platform, topic.id, []);
  expect(await keys()).toEqual(before);

  await sweepIndex({ ...platform, now: () => Date.now() + 2 * HOUR }, topic.id, [inOutbox.blob]);
  expect(await keys()).toEqual(before.filter((key) => ![replaced, uncommitted.blob, lost.blob].includes(key)));
  expect((await platform.table.query(blockPartition(uncommitted.blob))).items).toEqual([]);
  expect(await ids("new")).toEqual(["a"]);
});
