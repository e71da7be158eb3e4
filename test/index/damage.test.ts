import fc from "fast-check";
import { expect, test } from "vitest";
import { blockPartition, indexFolder } from "../../shared/index/keys.ts";
import { mergeSegments } from "../../shared/index/merge.ts";
import { readManifest } from "../../shared/index/reader.ts";
import { loadSegment } from "../../shared/index/segment-store.ts";
import { scanItems } from "../../shared/ports/records.ts";
import { openTopic } from "../../shared/search/open.ts";
import { requestSchema } from "../../shared/search/request.ts";
import { search } from "../../shared/search/search.ts";
import { searching, store } from "../search/support.ts";
import { collect } from "../support/vortal.ts";

const place = fc.double({ min: 0, max: 0.999, noNaN: true });
const harm = fc.oneof(
  fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 })).map(([at, bits]) => (bytes: Buffer) => {
    bytes[at % bytes.length] ^= bits;
    return bytes;
  }),
  fc.nat().map((at) => (bytes: Buffer) => bytes.subarray(0, at % bytes.length)),
  fc.tuple(place, fc.nat(255)).map(
    ([at, byte]) =>
      (bytes: Buffer) =>
        bytes.fill(byte, Math.floor(at * bytes.length)),
  ),
);

test("damage to any part of an index gives an error that says so, or changes nothing", async () => {
  const pages = Array.from({ length: 30 }, (_, at) => ({
    id: `${at}`,
    text: `oil tanker ${"crew ".repeat(at)} no${at}`,
  }));
  const { platform, topic } = await searching(pages);
  await store(platform, "t", [], [{ id: "3", remove: true }]);
  const [segment] = (await readManifest(platform, topic.id)).segments;
  const { blobs, table } = platform;
  const parts = (await collect(scanItems(table, blockPartition(segment.blob)))).map((item) => ({
    bytes: item.value,
    write: (value) => table.put([{ ...item, value }]),
  }));
  for (const { key } of await collect(blobs.list(indexFolder(topic.id)))) {
    parts.push({ bytes: (await blobs.get(key))!, write: (value) => blobs.put(key, value) });
  }
  // Caches belong to a platform, so a copy of it reads everything anew.
  const read = async () => {
    const { index } = await openTopic({ ...platform }, "t");
    return search(index, requestSchema.parse({ q: '"oil tanker" crew tanekr', limit: 30 }));
  };
  const merge = async () => mergeSegments.run([await loadSegment(platform, segment)]);
  const sound = [await read(), await merge()];
  let errors = 0;

  const property = fc.asyncProperty(fc.constantFrom(...parts), harm, async ({ bytes, write }, damage) => {
    await write(damage(Buffer.from(bytes)));
    for (const [at, outcome] of (await Promise.allSettled([read(), merge()])).entries()) {
      if (outcome.status === "fulfilled") expect(outcome.value).toEqual(sound[at]);
      else expect(outcome.reason.message).toMatch(/^The index is damaged/);
      if (outcome.status === "rejected") errors++;
    }
    await write(bytes);
  });
  await fc.assert(property, { seed: 9, numRuns: 80, endOnFailure: true });
  expect(errors).toBeGreaterThan(60);
}, 60_000);
