import type { Pool } from "pg";
import type { BlobInfo, Blobs, ByteRange, Slice } from "../../ports/blobs.ts";
import { together } from "./together.ts";

const KEYS_PER_PAGE = 1000;

export class PostgresBlobs implements Blobs {
  readonly #pool: Pool;
  readonly #getSlice = together((slices: readonly Slice[]) => this.#read(slices));

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.#pool.query(
      "INSERT INTO vortal_blobs VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET bytes = excluded.bytes, written_at = now()",
      [key, bytes],
    );
  }

  async get(key: string, range?: ByteRange): Promise<Buffer | undefined> {
    if (range) return this.#getSlice({ blob: key, offset: range.offset, length: range.length });
    return (await this.#read([{ blob: key, offset: 0, length: 2 ** 30 }]))[0];
  }

  async delete(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.#pool.query("DELETE FROM vortal_blobs WHERE key = ANY($1)", [keys]);
  }

  async *list(folder: string): AsyncIterable<BlobInfo> {
    for (let after: string | undefined = folder; after !== undefined; ) {
      const { rows }: { rows: BlobInfo[] } = await this.#pool.query(
        `SELECT key, length(bytes) AS size, (extract(epoch FROM written_at) * 1000)::float8 AS "writtenAt"
         FROM vortal_blobs WHERE key > $1 AND key < $2 ORDER BY key LIMIT ${KEYS_PER_PAGE}`,
        [after, `${folder}~`],
      );
      yield* rows;
      after = rows[KEYS_PER_PAGE - 1]?.key;
    }
  }

  async #read(slices: readonly Slice[]): Promise<(Buffer | undefined)[]> {
    const { rows } = await this.#pool.query<{ bytes: Buffer | null }>(
      `SELECT (SELECT substring(bytes FROM skipped + 1 FOR taken) FROM vortal_blobs WHERE key = blob) AS bytes
       FROM unnest($1::text[], $2::int[], $3::int[]) WITH ORDINALITY AS wanted (blob, skipped, taken, place) ORDER BY place`,
      [slices.map(({ blob }) => blob), slices.map(({ offset }) => offset), slices.map(({ length }) => length)],
    );
    return rows.map(({ bytes }) => bytes ?? undefined);
  }
}
