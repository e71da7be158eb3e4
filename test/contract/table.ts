import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import {
  decode,
  deleteRange,
  entryOf,
  listRecords,
  sortable,
  startingWith,
  updateRecord,
} from "../../shared/ports/records.ts";
import { MAX_VALUE_BYTES, type Table } from "../../shared/ports/table.ts";

const bytes = (text: string) => Buffer.from(text);

/** What every `Table` must do. Each test works in a partition of its own. */
export function tableContract(open: () => Table) {
  test("items come back as they were put, in the order asked, with gaps for the absent", async () => {
    const [table, pk] = [open(), randomUUID()];
    const entries = Array.from({ length: 130 }, (_, i) => entryOf({ pk, sk: `é${i}` }, i));
    await table.put(entries);
    const items = await table.getMany([{ pk, sk: "absent" }, ...entries.toReversed(), entries[0]]);
    expect(items.map((item) => item && decode(item.value))).toEqual([undefined, ...entries.map((_, i) => 129 - i), 0]);
    expect(await Promise.all(entries.map((entry) => table.get(entry)))).toEqual(items.slice(1, -1).reverse());
    await table.delete(entries);
    expect(await table.get(entries[0])).toBeUndefined();
  });

  test("a swap succeeds only from the version that it expects", async () => {
    const [table, key] = [open(), { pk: randomUUID(), sk: "a" }];
    const first = await table.swap(key, bytes("1"), undefined);
    expect(await table.swap(key, bytes("2"), undefined)).toBeUndefined();
    const second = await table.swap(key, bytes("2"), first);
    expect((await table.get(key))?.version).toBe(second);
    expect(await table.swap(key, bytes("3"), first)).toBeUndefined();
    expect(await table.swap(key, undefined, first)).toBeUndefined();
    expect(await table.swap(key, undefined, second)).toBeDefined();
    expect(await table.get(key)).toBeUndefined();
    expect(await table.swap(key, bytes("4"), second)).toBeUndefined();
  });

  test("a put changes the version", async () => {
    const [table, key] = [open(), { pk: randomUUID(), sk: "a" }];
    const version = await table.swap(key, bytes("1"), undefined);
    await table.put([{ ...key, value: bytes("1") }]);
    expect(await table.swap(key, bytes("2"), version)).toBeUndefined();
  });

  test("updates at the same time all count", async () => {
    const [table, key] = [open(), { pk: randomUUID(), sk: "count" }];
    await Promise.all(Array.from({ length: 12 }, () => updateRecord<number>(table, key, (count = 0) => count + 1)));
    expect(decode((await table.get(key))!.value)).toBe(12);
  });

  test("a query keeps to its partition and range, in byte order, either way", async () => {
    const [table, pk] = [open(), randomUUID()];
    const keys = ["B", "a", "a/1", "a/é", "b", "c"];
    await table.put([...keys.map((sk) => entryOf({ pk, sk }, sk)), entryOf({ pk: `${pk}x`, sk: "a" }, "other")]);
    expect(await listRecords(table, pk)).toEqual(keys);
    expect(await listRecords(table, pk, { from: "a", before: "b" })).toEqual(["a", "a/1", "a/é"]);
    expect(await listRecords(table, pk, { from: "a", before: "b", descending: true })).toEqual(["a/é", "a/1", "a"]);
    expect(await listRecords(table, pk, { before: "b", descending: true, limit: 1 })).toEqual(["a/é"]);
    expect(await listRecords(table, pk, { from: "b" })).toEqual(["b", "c"]);
    expect(await listRecords(table, pk, { from: "c", before: "b" })).toEqual([]);
    expect(await listRecords(table, pk, startingWith("a/"))).toEqual(["a/1", "a/é"]);
  });

  test("a large range comes in pages, and all of it can be read and deleted", async () => {
    const [table, pk] = [open(), randomUUID()];
    const records = Array.from({ length: 12 }, (_, i) => String(i).padEnd(200_000, "x"));
    await table.put(records.map((record, i) => entryOf({ pk, sk: sortable(i) }, record)));
    expect((await table.query(pk)).more).toBe(true);
    expect(await listRecords(table, pk)).toEqual(records);
    expect(await listRecords(table, pk, { descending: true })).toEqual(records.toReversed());
    await deleteRange(table, pk);
    expect(await listRecords(table, pk)).toEqual([]);
  });

  test("the largest item is stored, and a larger item or key is refused", async () => {
    const [table, key] = [open(), { pk: randomUUID(), sk: "k".repeat(1024) }];
    await table.put([{ ...key, value: new Uint8Array(MAX_VALUE_BYTES) }]);
    expect((await table.get(key))?.value).toHaveLength(MAX_VALUE_BYTES);
    await expect(table.put([{ ...key, value: new Uint8Array(MAX_VALUE_BYTES + 1) }])).rejects.toThrow(/limit/);
    await expect(table.swap({ ...key, sk: `${key.sk}k` }, bytes("1"), undefined)).rejects.toThrow(/1024 bytes/);
  });
}
