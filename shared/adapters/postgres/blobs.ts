import type { Pool } from "pg";
import type { BlobInfo, Blobs, ByteRange } from "../../ports/blobs.ts";

const KEYS_PER_PAGE = 1000;

export class PostgresBlobs implements Blobs {
  readonly #pool: Pool;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.#pool.query(
      "INSERT INTO vortal_blobs VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET bytes = excluded.bytes, written_at = now()",
      [key, bytes],
    );
  }

  async get(key: string, { offset, length }: ByteRange = { offset: 0, length: 2 ** 30 }): Promise<Buffer | undefined> {
    const text = "SELECT substring(bytes FROM $2::int FOR $3::int) AS bytes FROM vortal_blobs WHERE key = $1";
    const { rows } = await this.#pool.query<{ bytes: Buffer }>(text, [key, offset + 1, length]);
    return rows[0]?.bytes;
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
}
