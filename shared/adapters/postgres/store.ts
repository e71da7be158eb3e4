import pg from "pg";
import { SECOND } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import type { Store } from "../node/runtime.ts";
import { PostgresBlobs } from "./blobs.ts";
import { PostgresTable } from "./table.ts";

// The lock lets several nodes start at once. Blobs are compressed already, and storing them as they are lets a
// range be read without the rest.
const SCHEMA = `
  SELECT pg_advisory_xact_lock(hashtext('vortal'));
  CREATE TABLE IF NOT EXISTS vortal_items (pk bytea, sk bytea, version text NOT NULL, value bytea NOT NULL, PRIMARY KEY (pk, sk));
  DO $$ BEGIN
    IF to_regclass('vortal_blobs') IS NULL THEN
      CREATE TABLE vortal_blobs (key text COLLATE "C" PRIMARY KEY, bytes bytea NOT NULL, written_at timestamptz NOT NULL DEFAULT now());
      ALTER TABLE vortal_blobs ALTER bytes SET STORAGE EXTERNAL;
    END IF;
  END $$`;

/** Unlike psql, pg checks the server's certificate under sslmode=require, and most hosts sign theirs themselves. */
const remedyFor = (error: unknown): string =>
  /CERT|UNABLE_TO_VERIFY/.test(Object(error).code)
    ? "Add sslrootcert=FILE to --database, with your host's CA certificate, or use sslmode=no-verify on a network that you trust."
    : "Check --database, and that the server is up.";

export async function openPostgresStore(url: string): Promise<Store> {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 10 * SECOND,
    query_timeout: 120 * SECOND,
    keepAlive: true,
  });
  // The pool replaces a connection that breaks while idle, and one that breaks in use fails its query.
  pool.on("error", () => {});
  try {
    await pool.query(SCHEMA);
  } catch (error) {
    await pool.end();
    throw new Error(`PostgreSQL could not be opened: ${reasonOf(error)}. ${remedyFor(error)}`);
  }
  return { table: new PostgresTable(pool), blobs: new PostgresBlobs(pool), close: () => pool.end() };
}
