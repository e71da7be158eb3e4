import { open, type RootDatabase } from "lmdb";
import { newId } from "../../ports/records.ts";
import {
  assertStorable,
  type Entry,
  type Item,
  type ItemPage,
  type Key,
  MAX_PAGE_BYTES,
  type Range,
  type Table,
} from "../../ports/table.ts";

/** A stored value starts with its version. */
const VERSION_BYTES = newId().length;

const bytesOf = ({ pk, sk }: Key): Buffer => Buffer.from(`${pk}\0${sk}`);
const stamped = (version: string, value: Uint8Array): Buffer => Buffer.concat([Buffer.from(version), value]);

function itemOf(pk: string, sk: string, stored: Buffer): Item {
  return { pk, sk, version: stored.toString("latin1", 0, VERSION_BYTES), value: stored.subarray(VERSION_BYTES) };
}

/** The table in one LMDB file, which several processes may have open at once. */
export class LmdbTable implements Table {
  readonly #db: RootDatabase<Buffer, Buffer>;

  constructor(path: string) {
    this.#db = open({ path, encoding: "binary", keyEncoding: "binary" });
    try {
      this.#db.useReadTransaction().done();
    } catch (cause) {
      void this.#db.close();
      // LMDB knows its readers by process id, and each container numbers its processes from 1.
      const advice = "Give each container its own volume, or reach the first with --server, or use --database.";
      throw new Error(`${path} is in use by another container. ${advice}`, { cause });
    }
  }

  async get(key: Key): Promise<Item | undefined> {
    // Another process may have committed since this one last took a snapshot.
    this.#db.resetReadTxn();
    return this.#read(key);
  }

  async getMany(keys: Key[]): Promise<(Item | undefined)[]> {
    this.#db.resetReadTxn();
    return keys.map((key) => this.#read(key));
  }

  async put(entries: Entry[]): Promise<void> {
    for (const entry of entries) assertStorable(entry, entry.value);
    await Promise.all(entries.map((entry) => this.#db.put(bytesOf(entry), stamped(newId(), entry.value))));
  }

  async delete(keys: Key[]): Promise<void> {
    await Promise.all(keys.map((key) => this.#db.remove(bytesOf(key))));
  }

  async swap(key: Key, value: Uint8Array | undefined, expected: string | undefined): Promise<string | undefined> {
    assertStorable(key, value);
    return this.#db.transaction(() => {
      if (this.#read(key)?.version !== expected) return undefined;
      const version = newId();
      if (value) this.#db.putSync(bytesOf(key), stamped(version, value));
      else this.#db.removeSync(bytesOf(key));
      return version;
    });
  }

  async query(pk: string, { from = "", before, limit = Infinity, descending }: Range = {}): Promise<ItemPage> {
    this.#db.resetReadTxn();
    const low = bytesOf({ pk, sk: from });
    const high = before === undefined ? Buffer.from(`${pk}\u0001`) : bytesOf({ pk, sk: before });
    const range = descending
      ? { start: high, end: low, reverse: true, exclusiveStart: true, inclusiveEnd: true }
      : { start: low, end: high };
    const items: Item[] = [];
    let bytes = 0;
    for (const { key, value } of this.#db.getRange(range)) {
      if (items.length >= limit || bytes >= MAX_PAGE_BYTES) return { items, more: true };
      items.push(itemOf(pk, key.toString("utf8", Buffer.byteLength(pk) + 1), value));
      bytes += key.length + value.length;
    }
    return { items, more: false };
  }

  close(): Promise<void> {
    return this.#db.close();
  }

  #read(key: Key): Item | undefined {
    const stored = this.#db.getBinary(bytesOf(key));
    return stored && itemOf(key.pk, key.sk, stored);
  }
}
