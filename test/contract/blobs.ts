import { randomBytes, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { type Blobs, deleteFolder } from "../../shared/ports/blobs.ts";
import { collect } from "../support/vortal.ts";

/** What every `Blobs` must do. */
export function blobsContract(open: () => Blobs) {
  test("a blob is read whole or by range, and a later put replaces it", async () => {
    const [blobs, key, content] = [open(), `${randomUUID()}/a`, randomBytes(3_000_000)];
    expect(await blobs.get(key)).toBeUndefined();
    await blobs.put(key, Buffer.from("old"));
    await blobs.put(key, content);
    expect((await blobs.get(key))?.equals(content)).toBe(true);
    expect(await blobs.get(key, { offset: 2_000_000, length: 7 })).toEqual(content.subarray(2_000_000, 2_000_007));
    expect(await blobs.get(key, { offset: 5, length: 0 })).toHaveLength(0);
  });

  test("ranges that are read at once each get their own bytes", async () => {
    const [blobs, root] = [open(), randomUUID()];
    const contents = [randomBytes(100), randomBytes(100)];
    for (const [at, content] of contents.entries()) await blobs.put(`${root}/${at}`, content);
    const offsets = Array.from({ length: 70 }, (_, at) => 69 - at);
    const read = await Promise.all(offsets.map((offset) => blobs.get(`${root}/${offset % 3}`, { offset, length: 9 })));
    expect(read).toEqual(offsets.map((offset) => contents[offset % 3]?.subarray(offset, offset + 9)));
  });

  test("a folder is listed and deleted without its neighbours", async () => {
    const [blobs, root] = [open(), randomUUID()];
    for (const key of ["a/1", "a/deep/2", "ab/3"]) await blobs.put(`${root}/${key}`, Buffer.from("12345"));
    const listed = await collect(blobs.list(`${root}/a/`));
    expect(listed.map(({ key, size }) => [key, size]).sort()).toEqual([
      [`${root}/a/1`, 5],
      [`${root}/a/deep/2`, 5],
    ]);
    expect(Math.abs(listed[0].writtenAt - Date.now())).toBeLessThan(60_000);
    await deleteFolder(blobs, `${root}/a/`);
    await blobs.delete([`${root}/absent`]);
    expect((await collect(blobs.list(`${root}/`))).map(({ key }) => key)).toEqual([`${root}/ab/3`]);
  });
}
