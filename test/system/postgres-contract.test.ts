import { afterAll, describe, expect, test } from "vitest";
import { openPostgresStore } from "../../shared/adapters/postgres/store.ts";
import { blobsContract } from "../contract/blobs.ts";
import { tableContract } from "../contract/table.ts";
import { startPostgres } from "./support/postgres.ts";

const postgres = await startPostgres();
const stores = await Promise.all([1, 2, 3].map(() => openPostgresStore(postgres.url)));

afterAll(async () => {
  await Promise.all(stores.map((store) => store.close()));
  postgres.remove();
});

describe("PostgreSQL as the table", () => tableContract(() => stores[0].table));
describe("PostgreSQL as the blobs", () => blobsContract(() => stores[1].blobs));

test("a database that cannot be opened is named as the cause, without its password", async () => {
  const opening = openPostgresStore(postgres.url.replace("vortal@", "nobody:hunter2@"));
  await expect(opening).rejects.toThrow(
    /^PostgreSQL could not be opened: role "nobody" does not exist\. Check --database/,
  );
});
