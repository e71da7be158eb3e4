import { afterAll, describe, expect, test } from "vitest";
import { openPostgresStore } from "../../shared/adapters/postgres/store.ts";
import { blobsContract } from "../contract/blobs.ts";
import { tableContract } from "../contract/table.ts";
import { startPostgres } from "./support/postgres.ts";
import { certify, servePooler } from "./support/servers.ts";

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

test("a pooler with a certificate of its own works, once the remedy that the error names is taken", async () => {
  const certificate = certify("pooler", { host: "127.0.0.1" });
  const url = await servePooler(postgres.url, certificate);
  await expect(openPostgresStore(`${url}?sslmode=require`)).rejects.toThrow(/self-signed.*sslrootcert=FILE/);

  const { table, blobs, close } = await openPostgresStore(`${url}?sslmode=no-verify`);
  const read = await Promise.all(
    ["a", "b", "c", "d"].map(async (sk) => {
      await Promise.all([table.swap({ pk: "pooled", sk }, Buffer.from(sk), undefined), blobs.put(sk, Buffer.from(sk))]);
      return `${(await table.get({ pk: "pooled", sk })).value}${await blobs.get(sk)}`;
    }),
  ).finally(close);

  expect(read).toEqual(["aa", "bb", "cc", "dd"]);
});
