import type { Pool } from "pg";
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
import { together } from "./together.ts";

interface Row {
  version: string;
  value: Buffer;
}

const ROWS_PER_PAGE = 2000;
const ROWS_PER_INSERT = 200;
/** Sorts after every UTF-8 text. */
const LAST_KEY = Buffer.from([0xff]);

const bytesOf = ({ pk, sk }: Key): [Buffer, Buffer] => [Buffer.from(pk), Buffer.from(sk)];
const columnsOf = (keys: Key[]): Buffer[][] => [
  keys.map(({ pk }) => Buffer.from(pk)),
  keys.map(({ sk }) => Buffer.from(sk)),
];

/**
 * The table as one relation. Keys are bytes, so that they sort as DynamoDB's do whatever the database's locale.
 * No statement is named, since a transaction pooler gives each query another connection.
 */
export class PostgresTable implements Table {
  readonly #pool: Pool;
  readonly #get = together((keys: readonly Key[]) => this.getMany([...keys]));

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  get(key: Key): Promise<Item | undefined> {
    return this.#get(key);
  }

  async getMany(keys: Key[]): Promise<(Item | undefined)[]> {
    const { rows } = await this.#pool.query<Row | { version: null }>(
      `SELECT version, value FROM unnest($1::bytea[], $2::bytea[]) WITH ORDINALITY AS wanted (pk, sk, place)
       LEFT JOIN vortal_items USING (pk, sk) ORDER BY place`,
      columnsOf(keys),
    );
    return rows.map((row, i) => (row.version === null ? undefined : { pk: keys[i]!.pk, sk: keys[i]!.sk, ...row }));
  }

  async put(entries: Entry[]): Promise<void> {
    for (const entry of entries) assertStorable(entry, entry.value);
    // One statement may not write a row twice, and taking rows in order keeps two writers from deadlock.
    const byKey = new Map(entries.map((entry) => [`${entry.pk}\0${entry.sk}`, entry]));
    const distinct = [...byKey.keys()].sort().map((key) => byKey.get(key)!);
    for (let start = 0; start < distinct.length; start += ROWS_PER_INSERT) {
      const rows = distinct.slice(start, start + ROWS_PER_INSERT);
      const places = rows.map((_, i) => `($${3 * i + 2}, $${3 * i + 3}, $1, $${3 * i + 4})`);
      await this.#pool.query(
        `INSERT INTO vortal_items VALUES ${places} ON CONFLICT (pk, sk) DO UPDATE SET version = $1, value = excluded.value`,
        [newId(), ...rows.flatMap((entry) => [...bytesOf(entry), entry.value])],
      );
    }
  }

  async delete(keys: Key[]): Promise<void> {
    if (keys.length === 0) return;
    await this.#pool.query(
      "DELETE FROM vortal_items WHERE (pk, sk) IN (SELECT * FROM unnest($1::bytea[], $2::bytea[]))",
      columnsOf(keys),
    );
  }

  async swap(key: Key, value: Uint8Array | undefined, expected: string | undefined): Promise<string | undefined> {
    assertStorable(key, value);
    const version = newId();
    const changes = async (text: string, ...values: unknown[]): Promise<string | undefined> =>
      (await this.#pool.query(text, [...bytesOf(key), ...values])).rowCount ? version : undefined;
    const matching = "pk = $1 AND sk = $2 AND version = $3";
    if (expected === undefined) {
      if (!value) return (await this.get(key)) ? undefined : version;
      return changes("INSERT INTO vortal_items VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING", version, value);
    }
    if (!value) return changes(`DELETE FROM vortal_items WHERE ${matching}`, expected);
    return changes(`UPDATE vortal_items SET version = $4, value = $5 WHERE ${matching}`, expected, version, value);
  }

  async query(pk: string, { from = "", before, limit = Infinity, descending }: Range = {}): Promise<ItemPage> {
    const order = descending ? "ORDER BY sk DESC" : "ORDER BY sk";
    const most = Math.min(limit, ROWS_PER_PAGE);
    const { rows } = await this.#pool.query<Row & { sk: Buffer; followed: boolean }>(
      `SELECT sk, version, value, followed FROM (
         SELECT *, sum(length(value)) OVER (${order}) - length(value) AS earlier, lead(sk) OVER (${order}) IS NOT NULL AS followed
         FROM (SELECT * FROM vortal_items WHERE pk = $1 AND sk >= $2 AND sk < $3 ${order} LIMIT $4 + 1) AS leading_rows
       ) AS page WHERE earlier < ${MAX_PAGE_BYTES} ${order} LIMIT $4`,
      [Buffer.from(pk), Buffer.from(from), before === undefined ? LAST_KEY : Buffer.from(before), most],
    );
    const items = rows.map(({ sk, version, value }) => ({ pk, sk: sk.toString(), version, value }));
    return { items, more: rows.at(-1)?.followed ?? false };
  }
}
