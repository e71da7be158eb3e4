import { randomBytes } from "node:crypto";
import type { Entry, Item, Key, Range, Table } from "./table.ts";

export const encode = (record: unknown): Buffer => Buffer.from(JSON.stringify(record));

export const decode = <T>(bytes: Uint8Array): T =>
  JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString());

export const entryOf = (key: Key, record: unknown): Entry => ({ ...key, value: encode(record) });

/** A whole number as a sort key. */
export const sortable = (count: number): string => String(count).padStart(14, "0");

let spareDigits = "";

/** Lower case, so that it is as unique in a file name as in a key. */
export function newId(): string {
  // Every write takes an id, and asking the system costs the same for many as for one.
  if (spareDigits === "") spareDigits = randomBytes(2048).toString("hex");
  const id = spareDigits.slice(0, 16);
  spareDigits = spareDigits.slice(16);
  return id;
}

export const startingWith = (prefix: string): Range => ({ from: prefix, before: `${prefix}\u{10ffff}` });

export async function readRecord<T>(table: Table, key: Key): Promise<T | undefined> {
  const item = await table.get(key);
  return item && decode<T>(item.value);
}

export function writeRecord(table: Table, key: Key, record: unknown): Promise<void> {
  return table.put([entryOf(key, record)]);
}

/**
 * Replaces a record atomically. `change` runs again if another writer came first, so it must have no effects.
 * Returning undefined deletes the record, and returning the argument itself writes nothing.
 */
export async function updateRecord<T, Next extends T | undefined = T | undefined>(
  table: Table,
  key: Key,
  change: (current: T | undefined) => Next,
): Promise<Next> {
  for (;;) {
    const item = await table.get(key);
    const current = item && decode<T>(item.value);
    const next = change(current);
    if (next === current) return next;
    if (await table.swap(key, next === undefined ? undefined : encode(next), item?.version)) return next;
  }
}

/** Every item of a range, through as many pages as it takes. */
export async function* scanItems(table: Table, pk: string, range: Range = {}): AsyncGenerator<Item> {
  let rest = range;
  while (rest.limit !== 0) {
    const { items, more } = await table.query(pk, rest);
    yield* items;
    const last = items.at(-1);
    if (!more || !last) return;
    const past = range.descending ? { before: last.sk } : { from: `${last.sk}\u0001` };
    rest = { ...rest, ...past, limit: rest.limit && rest.limit - items.length };
  }
}

export async function listRecords<T>(table: Table, pk: string, range?: Range): Promise<T[]> {
  const records: T[] = [];
  for await (const item of scanItems(table, pk, range)) records.push(decode<T>(item.value));
  return records;
}

export async function deleteRange(table: Table, pk: string, range?: Range): Promise<void> {
  for (let more = true; more; ) {
    const page = await table.query(pk, range);
    await table.delete(page.items);
    more = page.more;
  }
}
